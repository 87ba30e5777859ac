#include "packaging/generator/completion.hpp"

#include <map>

#include "algos/registry.hpp"
#include "host/cli/help.hpp"
#include "host/util/strings.hpp"

namespace sluice::packaging {
namespace {

using cli::OptionRow;

/// The kind of an option's argument.
enum class ArgumentKind : u8 { none, algorithm, file, text };

ArgumentKind get_argument_kind(const cli::Option& option) {
  if (option.value.empty() || option.has_optional_value()) return ArgumentKind::none;
  if (std::string_view{option.name}.ends_with("algo")) return ArgumentKind::algorithm;
  return option.value == "FILE" ? ArgumentKind::file : ArgumentKind::text;
}

/// Omits the options that have no effect.
std::vector<OptionRow> list_completed_options() {
  std::vector<OptionRow> rows;
  for (const cli::OptionGroup& group : cli::get_option_table()) {
    std::ranges::copy_if(cli::make_option_rows(group), std::back_inserter(rows),
                         [](const OptionRow& row) { return row.option->apply != nullptr; });
  }
  return rows;
}

std::string join_algorithm_names() {
  std::vector<std::string_view> names;
  for (const Algorithm* algorithm : get_registry()) names.push_back(algorithm->name);
  return join_strings(names, " ");
}

std::string quote_for_shell(const std::string& text) {
  return '\'' + replace_all(text, "'", R"('\'')") + '\'';
}

constexpr std::string_view bash_template = R"bash(# shellcheck shell=bash
_sluice() {{
  # shellcheck disable=SC2034
  local cur prev words cword split was_split
  _init_completion -s || return
  case $prev in
    {}) mapfile -t COMPREPLY < <(compgen -W '{}' -- "$cur") ;;
    {}) _filedir ;;
    {}) ;;
    *) mapfile -t COMPREPLY < <(compgen -W '{}' -- "$cur") ;;
  esac
}}
complete -F _sluice sluice
)bash";

}  // namespace

std::string generate_bash_completion() {
  std::vector<std::string> long_forms;
  std::map<ArgumentKind, std::vector<std::string>> forms_by_kind;
  for (const OptionRow& row : list_completed_options()) {
    std::vector<std::string>& forms = forms_by_kind[get_argument_kind(*row.option)];
    forms.push_back(long_forms.emplace_back(std::format("--{}", row.option->name)));
    if (!row.short_name.empty()) forms.push_back(row.short_name);
  }
  return std::format(bash_template, join_strings(forms_by_kind[ArgumentKind::algorithm], "|"),
                     join_algorithm_names(), join_strings(forms_by_kind[ArgumentKind::file], "|"),
                     join_strings(forms_by_kind[ArgumentKind::text], "|"),
                     join_strings(long_forms, " "));
}

std::string generate_zsh_completion() {
  const std::map<ArgumentKind, std::string> actions{
      {ArgumentKind::none, ""},
      {ArgumentKind::algorithm, std::format(":algorithm:({})", join_algorithm_names())},
      {ArgumentKind::file, ":file:_files"},
      {ArgumentKind::text, ":value: "}};
  std::string text = "#compdef sluice\n_arguments -s";
  for (const OptionRow& row : list_completed_options()) {
    const ArgumentKind argument = get_argument_kind(*row.option);
    const auto append_form = [&](const std::string& form, std::string_view separator) {
      // The `*` allows the option to repeat, as pool options do.
      text += " \\\n  " + quote_for_shell(std::format(
                              "*{}{}[{}]{}", form, argument == ArgumentKind::none ? "" : separator,
                              replace_all(row.description, "]", R"(\])"), actions.at(argument)));
    };
    append_form(std::format("--{}", row.option->name), "=");
    if (!row.short_name.empty()) append_form(row.short_name, "+");
  }
  return text + '\n';
}

std::string generate_fish_completion() {
  const std::map<ArgumentKind, std::string> actions{
      {ArgumentKind::none, ""},
      {ArgumentKind::algorithm, " -x -a " + quote_for_shell(join_algorithm_names())},
      {ArgumentKind::file, " -r -F"},
      {ArgumentKind::text, " -x"}};
  std::string text = "complete -c sluice -f\n";
  for (const auto& [option, short_form, usage, description] : list_completed_options()) {
    text += std::format("complete -c sluice -l {}{}{} -d {}\n", option->name,
                        short_form.empty() ? "" : std::format(" -s {}", option->short_name),
                        actions.at(get_argument_kind(*option)), quote_for_shell(description));
  }
  return text;
}

}  // namespace sluice::packaging
