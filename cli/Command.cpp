#include "cli/Command.h"

#include "cli/Output.h"
#include "support/Process.h"

#include "corpus/reports/ClangCommand.h"
#include "corpus/source/Lowering.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ErrorHandling.h"
#include "llvm/Support/Threading.h"

#include <CLI/CLI.hpp>
#include <csignal>
#include <unistd.h>

using namespace llvm;

namespace lanefuzz {

Command::Command(CLI::App &App) : App(App) {
  flag("--json", Json, "Print one JSON object a line, and nothing else");
}

Command &Command::option(const char *Name, std::string &Value,
                         const char *Help) {
  App.add_option(Name, Value, Help)->default_str(Value);
  return *this;
}

Command &Command::option(const char *Name, std::vector<std::string> &Values,
                         const char *Help) {
  App.add_option(Name, Values, Help);
  return *this;
}

Command &Command::option(const char *Name, uint64_t &Value, const char *Help,
                         uint64_t Least, uint64_t Most) {
  // CLI11 would read "-1" as a huge number, and "010" as eight.
  auto Parse = [=, &Value](const std::string &Text) {
    if (!to_integer(Text, Value, 10) || Value < Least || Value > Most)
      throw CLI::ValidationError(
          Name,
          "'" + Text + "' is not a whole number from " + std::to_string(Least) +
              (Most == UINT64_MAX ? " up" : " to " + std::to_string(Most)));
  };
  App.add_option_function<std::string>(Name, Parse, Help)
      ->take_last()
      ->type_name("N")
      ->default_str(Value ? std::to_string(Value) : "");
  return *this;
}

Command &Command::option(const char *Name, absl::Duration &Value,
                         const char *Help) {
  auto Parse = [=, &Value](const std::string &Text) {
    const bool IsBare = !Text.empty() && isDigit(Text.back());
    if (!absl::ParseDuration(IsBare && Text.find_first_of("hms") ==
                                           std::string::npos
                                 ? Text + "s"
                                 : Text,
                             &Value) ||
        Value <= absl::ZeroDuration())
      throw CLI::ValidationError(
          Name, "'" + Text + "' is not a time such as 90s, 10m or 1h30m");
  };
  App.add_option_function<std::string>(Name, Parse, Help)
      ->take_last()
      ->type_name("TIME")
      ->default_str(absl::FormatDuration(Value));
  return *this;
}

Command &Command::option(const char *Name,
                         std::vector<const TargetFamily *> &Values,
                         const char *Help) {
  auto Parse = [&Values](const std::vector<std::string> &Names) {
    copy_if(families(), std::back_inserter(Values),
            [&](const TargetFamily *Target) {
              return is_contained(Names, Target->Name);
            });
  };
  App.add_option_function<std::vector<std::string>>(Name, Parse, Help)
      ->delimiter(',');
  std::vector<std::string> Names;
  for (const TargetFamily *Target : families())
    Names.push_back(Target->Name.str());
  return oneOf(Names);
}

Command &Command::flag(const char *Name, bool &Value, const char *Help) {
  App.add_flag(Name, Value, Help);
  return *this;
}

Command &Command::required() {
  App.get_options().back()->required();
  return *this;
}

Command &Command::oneOf(const std::vector<std::string> &Choices) {
  CLI::Option *Last = App.get_options().back();
  Last->check(CLI::IsMember(Choices));
  if (Last->get_expected_max() > 1)
    Last->delimiter(',');
  return *this;
}

Command &Command::usesDirectory() {
  return option("--dir", Directory, "The work directory");
}

Command &Command::usesKnownBugs() {
  return option("--known", KnownPath, "A file of known bugs, to mute");
}

Command &Command::usesBatch() {
  return option(
      "--batch", Batch,
      "A name shared by the commands and shards that make up one night");
}

Command &Command::compiles() {
  TakesLlcFlags = true;
  App.footer("Options for llc go after --, and win over an input's own.");
  return usesLimits();
}

Command &Command::usesCores(uint64_t &Jobs) {
  Jobs = hardware_concurrency().compute_thread_count();
  return option("-j,--jobs", Jobs, "Cores to use", 1, 1024);
}

Command &Command::usesLimits() {
  return option("--timeout", Judging.Compiles.Limits.CpuTime,
                "CPU time for a small input; 20 times this confirms a hang")
      .option("--memory-mb", Judging.Compiles.Limits.Megabytes,
              "Memory for compiling a small input", 16, 1 << 24);
}

Command &Command::readsInputs() {
  TakesSource = true;
  return usesClang().option("--max-input-mb", MaxInputMegabytes,
                            "Refuse a larger input file", 1, 1 << 24);
}

Command &Command::usesRunner() {
  return option("--runner", Judging.Runner,
                "The emulator to run code with (default: qemu-user)");
}

Command &Command::executes() {
  MayExecute = true;
  flag("--execute", MustExecute,
       "Run the code too, as is the default; fail if there is no emulator")
      .flag("--no-execute", MustNotExecute, "Only compile");
  App.get_options().back()->excludes("--execute");
  return usesRunner();
}

Command &Command::testsLlc() {
  return option(
      "--llc", LlcPath,
      "Test this llc, and the clang beside it, in place of the linked LLVM");
}

Command &Command::blames() {
  return option("--llvm-source", LlvmSource,
                "The source of the tested LLVM, which gives a step its file, "
                "its line and its inlined function");
}

Command &Command::usesClang() {
  return option(
      "--clang", ClangPath,
      "The clang of the tested LLVM (default: the one beside its llc)");
}

Command &Command::comparesCompilers() {
  return blames()
      .option("--baseline", Baseline,
              "An older or unpatched llc; what passes there is a regression")
      .option("--latest", Latest,
              "The newest llc, to ask about each new finding");
}

bool Command::wasGiven(const char *Name) const { return App.count(Name) > 0; }

ExitStatus Command::run(ArrayRef<std::string> LlcArguments) {
  if (!TakesLlcFlags && !LlcArguments.empty())
    return failure(App.get_name() + " takes nothing after --");
  const absl::StatusOr<Flags> Parsed = Flags::parse(LlcArguments);
  LET_OR_RETURN(Named, openLlc(LlcPath));
  Judging.Llc = Named;
  Judging.Executes = MayExecute && !MustNotExecute;
  // A named llc checks the names of CPUs and features itself.
  NotForLlc = !Parsed.ok() || Named ? Parsed.status() : checkMachine(*Parsed);
  Trailing = LlcArguments;
  // They may yet be right for clang, together with some for llc.
  Words Others, Rest = Trailing;
  const bool Includes = !takeIncludeFolders(Rest).empty();
  if (!NotForLlc.ok() &&
      (!TakesSource || (harmlessOptions(Rest, &Others).empty() && !Includes) ||
       !Flags::parse(Others).ok()))
    return NotForLlc;
  Overrides = NotForLlc.ok() ? *Parsed : Flags();
  if (!Overrides.options().empty()) {
    // Only LLVM can check the values, and it does so by setting its globals.
    Flags Probe = baseConfig(*families().front()).overriddenBy(Overrides);
    const CompileResult Read =
        Sandbox().compile({Probe, "; empty\n"}, {.ReadOnly = true});
    if (!Read.Succeeded)
      return failure(StringRef(Read.Log).split('\n').first);
  }
  LET_OR_RETURN(Muted, KnownBugs::load(KnownPath));
  Known = std::move(Muted);
  return Body();
}

int runCommandLine(std::vector<std::string> Arguments,
                   const PipelineHooks &Hooks) {
  CLI::App App("A differential fuzzer for LLVM's vector code generation.",
               "lanefuzz");
  App.set_version_flag("--version", versionLine());
  App.require_subcommand(0, 1);
  std::map<CLI::App *, Command> Commands;
  for (const Subcommand &Each : subcommands()) {
    CLI::App *Sub = App.add_subcommand(Each.Name, Each.Summary);
    Command &Added = Commands.try_emplace(Sub, *Sub).first->second;
    Added.Judging.Compiles.Hooks = Hooks;
    Each.Define(Added);
  }

  const auto Separator = find(Arguments, "--");
  const std::vector<std::string> LlcArguments(
      Separator + (Separator != Arguments.end()), Arguments.end());
  try {
    App.parse(std::vector<std::string>(std::make_reverse_iterator(Separator),
                                       Arguments.rend()));
  } catch (const CLI::ParseError &Problem) {
    return App.exit(Problem) == 0 ? exit_status::Success : exit_status::Error;
  }
  if (App.get_subcommands().empty()) {
    errs() << App.help();
    return exit_status::Error;
  }
  // A file that grows past a limit should give an error, not a signal.
  signal(SIGXFSZ, SIG_IGN);
  // LLVM would exit with 1, which means a finding.
  install_fatal_error_handler([](void *, const char *Reason, bool) {
    printError(failure(Reason));
    _exit(exit_status::Error);
  });
  const ExitStatus Status =
      Commands.at(App.get_subcommands().front()).run(LlcArguments);
  if (!Status.ok())
    printError(Status.status());
  return Status.value_or(exit_status::Error);
}

} // namespace lanefuzz
