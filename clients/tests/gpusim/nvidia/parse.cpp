// Reads PTX text into kernels.
#include <cstdio>
#include <unordered_map>

#include "nvidia/machine.h"
#include "nvidia/ptxas_report.h"

namespace gpusim::nvidia {
namespace {

using Text = std::string_view;
constexpr Text blanks = " \t\r\n";
constexpr size_t none = Text::npos;

Text trim(Text text) {
    const size_t first = text.find_first_not_of(blanks);
    return first == none ? text.substr(0, 0) : text.substr(first, text.find_last_not_of(blanks) - first + 1);
}

bool contains(Text text, Text part) { return text.find(part) != none; }
Text inside_brackets(Text text) { return trim(text.substr(1, text.size() - 2)); }

// Removes and returns what comes before the first of the separators.
Text take(Text& text, Text separators) {
    const size_t end = text.find_first_of(separators);
    const Text taken = text.substr(0, end);
    text = trim(text.substr(end == none ? text.size() : end + 1));
    return taken;
}

// Not within braces. Empty parts are dropped.
std::vector<Text> split(Text text, char separator) {
    std::vector<Text> parts;
    int depth = 0;
    for (size_t start = 0, at = 0; at <= text.size(); ++at) {
        if (at < text.size()) depth += int{text[at] == '{'} - int{text[at] == '}'};
        if (at < text.size() && (text[at] != separator || depth != 0)) continue;
        if (const Text part = trim(text.substr(start, at - start)); !part.empty()) parts.push_back(part);
        start = at + 1;
    }
    return parts;
}

u64 number(Text text) {
    const bool float_bits = text.size() > 2 && text[0] == '0' && contains("fFdD", text.substr(1, 1));
    return std::strtoull(std::string(text.substr(float_bits ? 2 : 0)).c_str(), nullptr, float_bits ? 16 : 0);
}

Type type_named(Text word) {
    if (word == "pred") return {'p', 1};
    const bool sized =
        word.size() > 1 && contains("busf", word.substr(0, 1)) && word.find_first_not_of("0123456789", 1) == none;
    return sized ? Type{word[0], int(number(word.substr(1)))} : Type{};
}

struct Variable {
    Text name;
    u32 align = 0, element = 0, size = 0;
};

// Such as `.shared .align 8 .b8 tile[4096]`. An .align after the type is that of what a pointer points to.
Variable parse_variable(Text declaration) {
    Variable variable;
    for (Text rest = trim(declaration); !rest.empty() && variable.name.empty();) {
        const Text word = take(rest, " \t\r\n[");
        if (word == ".align") {
            const u32 align = u32(number(take(rest, blanks)));
            if (!variable.element) variable.align = align;
        } else if (!word.starts_with('.')) {
            variable.name = word;
        } else if (const Type type = type_named(word.substr(1)); type.kind) {
            variable.element = type.bits / 8;
        }
    }
    if (!variable.element) throw Fault("cannot read the declaration `" + std::string(declaration) + "`");
    if (!variable.align) variable.align = variable.element;
    const size_t bracket = declaration.find('[');
    variable.size = variable.element * (bracket == none ? 1 : u32(number(declaration.substr(bracket + 1))));
    return variable;
}

u32 place(u32& end, const Variable& variable) {
    const u32 at = (end + variable.align - 1) / variable.align * variable.align;
    end = at + variable.size;
    return at;
}

const Opcode* opcode_named(Text word) {
    auto& known = immortal<std::unordered_map<std::string, Opcode>>();
    return &known.try_emplace(std::string(word), word).first->second;
}

class KernelReader {
  public:
    KernelReader(Module& module, const std::vector<Variable>& shared, Text head, Text body) {
        for (const Text name : special_registers) registers_.emplace(name, registers_.size());
        for (auto& [name, bytes] : module.variables) symbols_[name] = u64(bytes.data());
        read_head(head);
        std::vector<Text> statements = read_body(body);
        for (const Variable& variable : shared)
            if (variable.size && contains(body, variable.name))
                symbols_[variable.name] = place(kernel.static_shared, variable);
        kernel.static_shared = (kernel.static_shared + 15) / 16 * 16;
        for (const Variable& variable : shared)
            if (!variable.size) symbols_[variable.name] = kernel.static_shared;
        kernel.dynamic_shared_limit = 48 * 1024 - kernel.static_shared;
        statements.emplace_back("ret");
        kernel.code.reserve(statements.size());
        for (const Text statement : statements) kernel.code.push_back(read_instruction(statement));
        kernel.registers = u32(registers_.size());
        share_registers(kernel);
    }

    Kernel kernel;

  private:
    void read_head(Text head) {
        head.remove_prefix(head.find(".entry") + std::strlen(".entry"));
        kernel.name = trim(take(head, "("));
        u32 end = 0;
        for (const Text declaration : split(take(head, ")"), ',')) {
            const Variable parameter = parse_variable(declaration);
            kernel.parameters.push_back({place(end, parameter), parameter.size});
            symbols_[parameter.name] = kernel.parameters.back().offset;
        }
        const auto product = [&](Text directive, u32 otherwise) {
            u32 n[3] = {otherwise, 1, 1};
            if (const size_t at = head.find(directive); at != none)
                std::sscanf(std::string(head.substr(at + directive.size())).c_str(), "%u ,%u ,%u", n, n + 1, n + 2);
            return n[0] * n[1] * n[2];
        };
        kernel.max_threads = product(".maxntid", 1024);
        kernel.cluster = product(".reqnctapercluster", 1);
    }

    // Notes the labels and variables, and returns the instructions.
    std::vector<Text> read_body(Text body) {
        std::vector<Text> statements;
        for (body = trim(body); !body.empty();) {
            if (body[0] == '{' || body[0] == '}') {
                body = trim(body.substr(1));
            } else if (const size_t end = body.find_first_of(" \t\n.:;"); end != none && body[end] == ':') {
                symbols_[take(body, ":")] = statements.size();
            } else if (body.starts_with(".shared") || body.starts_with(".local")) {
                u32& used = body.starts_with(".shared") ? kernel.static_shared : kernel.local_bytes;
                const Variable variable = parse_variable(take(body, ";"));
                symbols_[variable.name] = place(used, variable);
            } else if (const Text statement = take(body, ";"); !statement.empty() && statement[0] != '.') {
                statements.push_back(statement);
            }
        }
        return statements;
    }

    Operand read_operand(Text text) {
        Operand op;
        if (text[0] == '{' || contains(text, "|")) {
            op.kind = Operand::list;
            for (const Text part : text[0] == '{' ? split(inside_brackets(text), ',') : split(text, '|'))
                op.parts.push_back(read_operand(part));
            return op;
        }
        if (text[0] == '[') text = inside_brackets(text);
        op.negated = text[0] == '!';
        if (op.negated) text.remove_prefix(1);
        const Text base = trim(take(text, "+"));
        if (!text.empty()) op.value = i64(number(text));
        if (std::isdigit(base[0]) || base[0] == '-') {
            op.value += i64(number(base));
        } else if (const auto symbol = symbols_.find(base); symbol != symbols_.end()) {
            op.value += i64(symbol->second);
        } else {
            op.kind = Operand::reg;
            op.index = registers_.try_emplace(base, registers_.size()).first->second;
        }
        return op;
    }

    Instruction read_instruction(Text text) {
        Instruction in{.text = text};
        if (text[0] == '@') in.guard = read_operand(take(text, blanks).substr(1));
        in.opcode = opcode_named(take(text, blanks));
        const std::vector<Text> operands = split(text, ',');
        in.ops.reserve(operands.size());
        for (const Text operand : operands) in.ops.push_back(read_operand(operand));
        return in;
    }

    std::unordered_map<Text, int> registers_;
    std::unordered_map<Text, u64> symbols_{{"WARP_SZ", warp_lanes}};
};

// Drops the comments, and the directives that end without a semicolon.
std::string statements_only(Text ptx) {
    std::string text;
    text.reserve(ptx.size());
    for (ptx = trim(ptx); !ptx.empty();) {
        const Text line = take(ptx, "\n"), code = line.substr(0, line.find("//"));
        const Text word = code.substr(0, code.find_first_of(blanks));
        if (word != ".version" && word != ".target" && word != ".address_size" && word != ".file" && word != ".loc")
            (text += code) += '\n';
    }
    return text;
}

size_t after_matching_brace(Text text, size_t open) {
    size_t at = open + 1;
    for (int depth = 1; depth > 0; ++at) depth += int{text.at(at) == '{'} - int{text[at] == '}'};
    return at;
}

std::vector<u8> initial_value(const Variable& variable, Text initialiser) {
    std::vector<u8> bytes(variable.size);
    for (size_t at = 0; !initialiser.empty();) {
        const Text value = trim(take(initialiser, "{},"));
        if (value.empty()) continue;
        const u64 raw = number(value);
        bytes.resize(std::max(bytes.size(), at + variable.element));
        std::memcpy(&bytes[at], &raw, variable.element);
        at += variable.element;
    }
    return bytes;
}

void read_ptxas_report(Kernel& kernel, Text report) {
    const size_t start = report.find("Function properties for " + kernel.name + "\n");
    const auto number_after = [&](Text words) {
        const size_t at = report.find(words, start);
        return at == none ? 0 : u32(number(report.substr(at + words.size(), 16)));
    };
    kernel.spill_bytes = number_after("stack frame, ");
    kernel.machine_registers = number_after("Used ");
}

}  // namespace

Opcode::Opcode(std::string_view word) {
    for (const Text suffix : split(word, '.')) {
        suffixes.emplace_back(suffix);
        if (const Type type = type_named(suffix); type.kind) types.push_back(type);
        if (suffix == "global" || suffix == "const") space = Space::global;
        if (suffix.starts_with("shared")) space = Space::shared;
        if (suffix == "local") space = Space::local;
        if (suffix == "param") space = Space::parameter;
    }
    name = suffixes.at(0);
    run = other_handler(*this);
    if (run) return;
    cost = !types.empty() && types[0].bits == 64 ? 2 : 1;
    run = arithmetic_handler(*this);
    if (!run) run = [](Warp&, const Instruction&, u32) { throw Fault("the simulator lacks this instruction"); };
}

Module::Module(std::string_view ptx) : text(statements_only(ptx)) {
    maybe_fail();
    std::vector<Variable> shared;
    Text rest = text;
    for (size_t stop; (stop = rest.find_first_of(";{=")) != none;) {
        const Text head = rest.substr(0, stop);
        if (rest[stop] == '{') {
            const size_t end = after_matching_brace(rest, stop);
            if (contains(head, ".entry")) {
                KernelReader reader(*this, shared, head, inside_brackets(rest.substr(stop, end - stop)));
                kernels[reader.kernel.name] = std::move(reader.kernel);
            }
            rest.remove_prefix(end);
            continue;
        }
        const Text initialiser = take(rest, ";").substr(stop);
        if (contains(head, ".func")) continue;
        const Variable variable = parse_variable(head);
        if (contains(head, ".shared")) {
            shared.push_back(variable);
            continue;
        }
        const std::vector<u8>& bytes = variables[std::string(variable.name)] =
            initial_value(variable, initialiser.substr(initialiser.empty() ? 0 : 1));
        mappings.emplace_back(bytes.data(), bytes.size());
    }
    const size_t code_bytes = std::min(ptx.find(ptxas_report_marker), ptx.size());
    for (auto& [name, kernel] : kernels) read_ptxas_report(kernel, ptx.substr(code_bytes));
    counters.code_bytes += code_bytes;
}

}  // namespace gpusim::nvidia
