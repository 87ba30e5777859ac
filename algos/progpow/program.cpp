#include "algos/progpow/program.hpp"

#include <format>
#include <numeric>

namespace sluice::progpow {
namespace {

/// One operation, for the CPU and the GPU. In `ptx`, {0} is the result and {1} to {3} are the
/// arguments.
template <class... Arguments>
struct Operation {
  u32 (*function)(Arguments...);
  std::string_view ptx;
};

using Math = Operation<u32, u32>;
using Merge = Operation<u32, u32, u32>;

constexpr std::array math_operations{
    Math{[](u32 a, u32 b) { return a + b; }, "add.u32 {0}, {1}, {2};"},
    Math{[](u32 a, u32 b) { return a * b; }, "mul.lo.u32 {0}, {1}, {2};"},
    Math{[](u32 a, u32 b) -> u32 { return (u64{a} * b) >> 32; }, "mul.hi.u32 {0}, {1}, {2};"},
    Math{[](u32 a, u32 b) { return std::min(a, b); }, "min.u32 {0}, {1}, {2};"},
    Math{[](u32 a, u32 b) { return rotr32_by(a, -b); }, "shf.l.wrap.b32 {0}, {1}, {1}, {2};"},
    Math{[](u32 a, u32 b) { return rotr32_by(a, b); }, "shf.r.wrap.b32 {0}, {1}, {1}, {2};"},
    Math{[](u32 a, u32 b) { return a & b; }, "and.b32 {0}, {1}, {2};"},
    Math{[](u32 a, u32 b) { return a | b; }, "or.b32 {0}, {1}, {2};"},
    Math{[](u32 a, u32 b) { return a ^ b; }, "xor.b32 {0}, {1}, {2};"},
    Math{[](u32 a, u32 b) -> u32 { return std::countl_zero(a) + std::countl_zero(b); },
         "clz.b32 {0}, {1}; clz.b32 spare, {2}; add.u32 {0}, {0}, spare;"},
    Math{[](u32 a, u32 b) -> u32 { return std::popcount(a) + std::popcount(b); },
         "popc.b32 {0}, {1}; popc.b32 spare, {2}; add.u32 {0}, {0}, spare;"},
};

constexpr std::array merge_operations{
    Merge{[](u32 a, u32 b, u32) { return (a * 33) + b; }, "mad.lo.u32 {0}, {1}, 33, {2};"},
    Merge{[](u32 a, u32 b, u32) { return (a ^ b) * 33; },
          "xor.b32 {0}, {1}, {2}; mul.lo.u32 {0}, {0}, 33;"},
    Merge{[](u32 a, u32 b, u32 distance) { return rotr32_by(a, -distance) ^ b; },
          "shf.l.wrap.b32 {0}, {1}, {1}, {3}; xor.b32 {0}, {0}, {2};"},
    Merge{[](u32 a, u32 b, u32 distance) { return rotr32_by(a, distance) ^ b; },
          "shf.r.wrap.b32 {0}, {1}, {1}, {3}; xor.b32 {0}, {0}, {2};"},
};

/// `std::format` for a `pattern` that is selected at run time.
std::string format_pattern(std::string_view pattern, const auto&... arguments) {
  return std::vformat(pattern, std::make_format_args(arguments...));
}

std::string format_mix_register(u32 index) { return std::format("mix{}", index); }

}  // namespace

Program::Program(const ProgPowParams& params, u64 period) {
  const u32 register_count = params.register_count;
  const auto [low, high] = as_words<little>(std::array{period});
  Kiss99 next_random = Kiss99::seeded(low, high, low, high);

  // Shuffled, so that a round writes every register and uses none twice as a table index.
  Words<max_register_count> targets;
  std::ranges::iota(targets, 0);
  Words<max_register_count> indices = targets;
  for (u32 i = register_count - 1; i > 0; --i) {
    std::swap(targets[i], targets[next_random() % (i + 1)]);
    std::swap(indices[i], indices[next_random() % (i + 1)]);
  }

  u32 target_count = 0;
  const auto take_target = [&] { return targets[target_count++ % register_count]; };
  const auto add_step = [&](Step step, u32 target) {
    const u32 selector = next_random();
    step.target = target;
    step.merge = selector % merge_operations.size();
    step.distance = ((selector >> 16) % 31) + 1;
    steps_.push_back(step);
  };
  for (u32 i = 0; i < std::max(params.table_step_count, params.math_step_count); ++i) {
    if (i < params.table_step_count)
      add_step({Source::table, indices[i % register_count]}, take_target());
    if (i >= params.math_step_count) continue;
    const u32 pair = next_random() % (register_count * (register_count - 1));
    const u32 a = pair % register_count;
    const u32 b = pair / register_count;
    const u32 math = (u64{next_random()} + params.math_offset) % math_operations.size();
    add_step({Source::math, a, b < a ? b : b + 1, math}, take_target());
  }
  for (u32 word = 0; word < EntryPart{}.size(); ++word) {
    add_step({Source::dataset, word}, word == 0 ? 0 : take_target());
  }
}

void Program::run(Words<max_register_count>& registers, std::span<const u32, table_words> table,
                  const EntryPart& fetched) const {
  const auto get_value = [&](const Step& step) {
    if (step.source == Source::dataset) return fetched[step.a];
    if (step.source == Source::table) return table[registers[step.a] % table_words];
    return math_operations[step.math].function(registers[step.a], registers[step.b]);
  };
  for (const Step& step : steps_) {
    u32& target = registers[step.target];
    target = merge_operations[step.merge].function(target, get_value(step), step.distance);
  }
}

std::string Program::generate_ptx(Steps selected) const {
  const auto get_value = [](const Step& step) {
    if (step.source == Source::dataset) return std::format("mov.b32 value, fetched{};", step.a);
    if (step.source == Source::table) {
      return std::format(
          "and.b32 spare, {}, table_mask; mad.lo.u32 spare, spare, table_stride, table_base; "
          "ld.shared.u32 value, [spare];",
          format_mix_register(step.a));
    }
    return format_pattern(math_operations[step.math].ptx, "value", format_mix_register(step.a),
                          format_mix_register(step.b));
  };
  std::string text = "{ .reg .b32 value, spare;\n";
  for (const Step& step : steps_) {
    if ((step.source == Source::dataset) != (selected == Steps::dataset)) continue;
    const std::string target = format_mix_register(step.target);
    text += get_value(step) + '\n';
    text +=
        format_pattern(merge_operations[step.merge].ptx, target, target, "value", step.distance);
    text += '\n';
  }
  return text + '}';
}

}  // namespace sluice::progpow
