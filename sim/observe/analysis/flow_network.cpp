#include "sim/observe/analysis/flow_network.hpp"

#include <boost/graph/boykov_kolmogorov_max_flow.hpp>
#include <boost/graph/compressed_sparse_row_graph.hpp>
#include <boost/property_map/function_property_map.hpp>
#include <boost/range/iterator_range.hpp>
#include <cmath>

namespace stripesim {
namespace {

constexpr double flow_units_per_gbps = 1e6;

struct Pipe {
    std::size_t number = 0;
    std::int64_t capacity = 0;
    std::int64_t unused = 0;
};

}  // namespace

void FlowNetwork::add_pipe(std::size_t from, std::size_t to, double gbps) {
    ends_.insert(ends_.end(), {{from, to}, {to, from}});
    capacities_.insert(capacities_.end(), {std::llround(gbps * flow_units_per_gbps), 0});
}

double FlowNetwork::max_flow(std::size_t source, std::size_t sink) const {
    using Graph = boost::compressed_sparse_row_graph<boost::directedS, boost::no_property, Pipe>;
    using Edge = Graph::edge_descriptor;
    std::vector<Pipe> pipes;
    pipes.reserve(capacities_.size());
    for (const std::int64_t capacity : capacities_) pipes.push_back({pipes.size(), capacity});
    Graph graph(boost::edges_are_unsorted_multi_pass, ends_.begin(), ends_.end(), pipes.begin(), junctions_);

    std::vector<Edge> by_number(pipes.size());
    for (const Edge edge : boost::make_iterator_range(boost::edges(graph)))
        by_number[graph[edge].number] = edge;
    const auto reverse = [&](Edge edge) { return by_number[graph[edge].number ^ 1U]; };
    const std::int64_t flow = boost::boykov_kolmogorov_max_flow(
        graph, boost::get(&Pipe::capacity, graph), boost::get(&Pipe::unused, graph),
        boost::make_function_property_map<Edge>(reverse), boost::get(boost::vertex_index, graph), source,
        sink);
    return static_cast<double>(flow) / flow_units_per_gbps;
}

}  // namespace stripesim
