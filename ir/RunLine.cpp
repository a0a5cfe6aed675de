#include "ir/RunLine.h"

#include "support/Pattern.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/StringSaver.h"

using namespace llvm;

namespace lanefuzz {

/// The length of the first command in \p Line.
static size_t firstCommandLength(StringRef Line) {
  static const RE2 FirstCommand(
      R"(^((?:[^|;&'"\\\n]|\\.|>&|&>|'[^']*'|"[^"]*"|['"])*))");
  std::string Command;
  occurs(Line, FirstCommand, Command);
  return Command.size();
}

std::vector<std::string> splitCommand(StringRef Command) {
  BumpPtrAllocator Memory;
  StringSaver Saver(Memory);
  SmallVector<const char *> Tokens;
  cl::TokenizeGNUCommandLine(Command.take_front(firstCommandLength(Command)),
                             Saver, Tokens);
  return {Tokens.begin(),
          find_if(Tokens, [](const char *Token) { return *Token == '#'; })};
}

bool namesLlc(StringRef Word) {
  static const RE2 Llc(R"((.*[/\\])?%?llc(-[\d.]+|\.exe)?)");
  return matches(Word, Llc);
}

std::vector<std::vector<std::string>> findRunLines(StringRef Text) {
  static const RE2 RunLine(R"((?m)^[ \t]*[;#]+[ \t]*RUN:(.*)$)");
  static const RE2 WideSpace(R"(\p{Zs})");
  std::vector<std::vector<std::string>> Found;
  std::string Command;
  for (std::string Line; consumeNext(Text, RunLine, Line);) {
    Command += StringRef(replaceAll(Line, WideSpace, " ")).rtrim();
    if (Command.ends_with("\\")) {
      Command.back() = ' ';
      continue;
    }
    // llc may follow `not`, or stand later in a pipeline.
    for (StringRef Rest = Command; !Rest.empty();
         Rest = Rest.substr(firstCommandLength(Rest) + 1)) {
      const std::vector<std::string> Words = splitCommand(Rest);
      if (const auto Llc = find_if(Words, namesLlc); Llc != Words.end()) {
        Found.emplace_back(Llc + 1, Words.end());
        break;
      }
    }
    Command.clear();
  }
  return Found;
}

} // namespace lanefuzz
