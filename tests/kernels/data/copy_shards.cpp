// Copies one shard a core between two tensors that are cut alike. The first's shapes are runtime arguments.
void kernel_main() {
    constexpr auto input_args = TensorAccessorArgs<0, 1>();
    constexpr auto output_args = TensorAccessorArgs<input_args.next_compile_time_args_offset(),
                                                    input_args.next_common_runtime_args_offset()>();
    ASSERT(output_args.crta_offset() == 5 && output_args.num_common_runtime_args() == 0);
    const auto input = TensorAccessor(input_args, get_arg_val<uint32_t>(0));
    const auto output = TensorAccessor(output_args, get_arg_val<uint32_t>(1));
    const uint32_t shard = get_arg_val<uint32_t>(2);
    const uint32_t bytes = input.dspec().shard_volume() * input.page_size;
    const Noc noc;
    const CircularBuffer scratch(0);
    ASSERT(output.is_local_shard(shard) && !output.is_local_shard(1 - shard));

    if (shard == 0) {
        noc_async_read_shard(shard, input, scratch.get_write_ptr());
        noc_async_read_barrier();
        noc_async_write_shard(shard, output, scratch.get_read_ptr());
    } else {
        noc.async_read(ShardView(input), scratch, bytes, {.shard_id = shard}, {});
        noc.async_read_barrier();
        noc.async_write(scratch, ShardView(output), bytes, {}, {.shard_id = shard});
    }
    noc_async_write_barrier();
}
