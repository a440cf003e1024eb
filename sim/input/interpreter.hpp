#pragma once

#include <functional>
#include <memory>
#include <string>

#include "sim/support/document/field.hpp"

namespace stripesim {

/// Evaluates a scenario's expressions in a Lua that cannot reach the host, and that has limits on steps and
/// memory. A name that was never given is an error, not nil.
class Interpreter : public Evaluator {
public:
    /// It gets the arguments as a list, and reports a mistake by throwing `InputError`.
    using Function = std::function<Value(const Field& arguments)>;

    Interpreter();
    ~Interpreter() override;

    /// Each of these replaces whatever the name stood for.
    void set(const std::string& name, const Value& value);
    void set_function(const std::string& name, Function function);
    /// `compute` is called each time that an expression uses the name.
    void set_lazy(const std::string& name, std::function<Value()> compute);
    /// The expressions in `value` are evaluated where the name is used, so they see what is in scope there.
    /// It is also reached as `params.NAME`, which nothing replaces.
    void set_param(const std::string& name, const Value& value);
    /// Takes a name out of scope, or gives it back to the param that had it.
    void unset(const std::string& name);
    bool is_param(const std::string& name) const;

    /// `source` is an expression, or statements that end in `return`. It is compiled only once.
    Value evaluate(std::string_view source, const Field& field) override;

private:
    class State;

    std::unique_ptr<State> state_;
};

}  // namespace stripesim
