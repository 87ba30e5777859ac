#include "algos/cryptonight/random_program.hpp"

#include <algorithm>
#include <format>
#include <optional>

#include "algos/digest.hpp"
#include "algos/primitives/blake.hpp"

namespace sluice::cryptonight {
namespace {

/// An operation and its latency in cycles on the processor that the generator simulates.
struct OperationInfo {
  Instruction::Operation operation;
  u32 latency;
  u32 asic_latency;  ///< On an ASIC.
};

constexpr OperationInfo multiply{Instruction::multiply, 3, 3};
constexpr OperationInfo add{Instruction::add, 2, 1};
constexpr OperationInfo subtract{Instruction::subtract, 1, 1};
constexpr OperationInfo rotate_right{Instruction::rotate_right, 2, 1};
constexpr OperationInfo rotate_left{Instruction::rotate_left, 2, 1};
constexpr OperationInfo exclusive_or{Instruction::exclusive_or, 1, 1};

constexpr u32 last_register = program_register_count - 1;
constexpr u32 cycle_count = 45;
constexpr u32 min_size = 60;
constexpr u32 max_size = 70;

bool is_rotation(const OperationInfo* info) {
  return info == &rotate_right || info == &rotate_left;
}

class ByteSource {
 public:
  explicit ByteSource(u64 height) {
    store_le(bytes_.data(), height);
    bytes_[20] = 0xda;
  }

  template <class Integer>
  Integer next_random() {
    if (offset_ + sizeof(Integer) > bytes_.size()) {
      bytes_ =
          Digest{compute_hash<Blake256>(load_le_words<8>(bytes_.data()), PortableMath{})}.bytes();
      offset_ = 0;
    }
    return load_le<Integer>(&bytes_[std::exchange(offset_, offset_ + sizeof(Integer))]);
  }

 private:
  std::array<u8, Digest::size> bytes_{};
  std::size_t offset_ = Digest::size;
};

/// One attempt to generate a program that fills the cycles of a processor with three ALUs.
class ProgramGenerator {
 public:
  explicit ProgramGenerator(ByteSource& source) : source_(source) {
    for (u32 i = 0; i < program_target_count; ++i) registers_[i].origin = i;
  }

  std::optional<RandomProgram> generate() {
    for (u32 iteration = 0;
         iteration < 256 && retry_count_ < 64 && get_size() < min_size &&
         std::ranges::any_of(target_registers(), is_within_cycle_limit, &Register::ready_cycle);
         ++iteration) {
      generate_instruction();
    }
    lengthen_critical_path();
    if (get_size() < min_size || !reads_last_register_) return std::nullopt;
    return program_;
  }

 private:
  struct Register {
    u32 ready_cycle = 0;
    u32 asic_ready_cycle = 0;
    u32 origin = 255;  ///< Identifies the value by the instruction that wrote it.
    const OperationInfo* last_operation = nullptr;
    u32 last_source_origin = 0;
  };

  struct Slot {
    u32 cycle;
    u32 unit;
  };

  static bool is_within_cycle_limit(u32 ready_cycle) { return ready_cycle < cycle_count; }

  u32 get_size() const { return static_cast<u32>(program_.instructions.size()); }

  std::span<Register> target_registers() {
    return std::span{registers_}.first(program_target_count);
  }

  const OperationInfo* select_operation(u32 selector) {
    if (selector == 5) return source_.next_random<u8>() < 128 ? &rotate_right : &rotate_left;
    if (selector <= 2) return &multiply;
    if (selector == 3) return &add;
    return selector == 4 ? &subtract : &exclusive_or;
  }

  void generate_instruction() {
    const u32 byte = source_.next_random<u8>();
    const OperationInfo* const info = select_operation(byte & 7);
    const u32 target = (byte >> 3) & 3;
    const bool needs_distinct_source = info != &multiply && !is_rotation(info);
    const u32 source = needs_distinct_source && byte >> 5 == target ? last_register : byte >> 5;

    // Skip an instruction that a compiler could merge with the previous one.
    Register& x = registers_[target];
    const Register y = registers_[source];
    if (is_rotation(info) && is_rotation(x.last_operation)) return;
    if (info != &multiply && x.last_operation == info && x.last_source_origin == y.origin) return;

    const Slot slot = find_free_slot(info, std::max(x.ready_cycle, y.ready_cycle));
    if (slot.cycle > x.ready_cycle + 7) return;
    if (slot.cycle + info->latency > cycle_count) {
      ++retry_count_;
      return;
    }

    busy_[slot.cycle][slot.unit] = true;
    if (info == &add) busy_[slot.cycle + 1][slot.unit] = true;
    if (is_rotation(info)) ++rotation_count_;
    x = {slot.cycle + info->latency,
         std::max(x.asic_ready_cycle, y.asic_ready_cycle) + info->asic_latency, get_size(), info,
         y.origin};
    append(*info, target, source, info == &add ? source_.next_random<u32>() : 0);
  }

  Slot find_free_slot(const OperationInfo* info, u32 earliest) const {
    if (is_rotation(info)) earliest = std::max(earliest, 2 * rotation_count_);
    for (u32 cycle = earliest; cycle < cycle_count; ++cycle) {
      // Only unit 0 multiplies, so it is tried last.
      for (u32 unit = info == &multiply ? 1 : 3; unit-- != 0;) {
        if (!busy_[cycle][unit] && (info != &add || !busy_[cycle + 1][unit])) return {cycle, unit};
      }
    }
    return {cycle_count, 0};
  }

  void lengthen_critical_path() {
    const std::span<Register> targets = target_registers();
    for (u32 step = 0; get_size() < max_size && std::ranges::all_of(targets, is_within_cycle_limit,
                                                                    &Register::asic_ready_cycle);
         ++step) {
      const OperationInfo& info = step % 3 == 0 ? rotate_right : multiply;
      const auto x = std::ranges::min_element(targets, {}, &Register::asic_ready_cycle);
      const auto y = std::ranges::max_element(targets, {}, &Register::asic_ready_cycle);
      x->asic_ready_cycle = y->asic_ready_cycle + info.asic_latency;
      append(info, static_cast<u32>(x - targets.begin()), static_cast<u32>(y - targets.begin()), 0);
    }
  }

  void append(const OperationInfo& info, u32 target, u32 source, u32 constant) {
    program_.instructions.push_back(
        {info.operation, static_cast<u8>(target), static_cast<u8>(source), constant});
    reads_last_register_ |= source == last_register;
  }

  ByteSource& source_;
  RandomProgram program_;
  bool reads_last_register_ = false;
  std::array<Register, program_register_count> registers_{};
  std::array<std::array<bool, 3>, cycle_count + 1> busy_{};
  u32 rotation_count_ = 0;
  u32 retry_count_ = 0;
};

}  // namespace

RandomProgram RandomProgram::for_height(u64 height) {
  ByteSource source{height};
  while (true) {
    if (const std::optional<RandomProgram> program = ProgramGenerator{source}.generate())
      return *program;
  }
}

std::string RandomProgram::generate_ptx() const {
  // Indexed by Instruction::Operation. {0} is the target, {1} the source and {2} the constant.
  constexpr std::array<std::string_view, 6> patterns{
      "mul.lo.u32 value{0}, value{0}, value{1};\n",
      "add.u32 value{0}, value{0}, value{1}; add.u32 value{0}, value{0}, {2};\n",
      "sub.u32 value{0}, value{0}, value{1};\n",
      "shf.r.wrap.b32 value{0}, value{0}, value{0}, value{1};\n",
      "shf.l.wrap.b32 value{0}, value{0}, value{0}, value{1};\n",
      "xor.b32 value{0}, value{0}, value{1};\n"};
  std::string text;
  for (const auto& [operation, target, source, constant] : instructions)
    text += std::vformat(patterns.at(operation), std::make_format_args(target, source, constant));
  return text;
}

}  // namespace sluice::cryptonight
