package dev.firesteel.launcher.submit;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The words after {@code spark-submit}: flags, and then operands, which are the application's jar
 * and its arguments, even those that look like flags.
 */
final class CommandLine {
  private final Map<Flag, List<String>> flags;
  private final List<String> operands;

  private CommandLine(Map<Flag, List<String>> flags, List<String> operands) {
    this.flags = flags;
    this.operands = operands;
  }

  static CommandLine parse(List<String> words) {
    Map<Flag, List<String>> flags = new EnumMap<>(Flag.class);
    int next = 0;
    while (next < words.size() && words.get(next).startsWith("-")) {
      String[] nameAndValue = words.get(next++).split("=", 2);
      String name = nameAndValue[0];
      Flag flag = flagNamed(name);
      String value;
      if (!flag.takesValue()) {
        if (nameAndValue.length == 2) {
          throw new Refusal("Option '" + name + "' takes no value.");
        }
        value = "true";
      } else if (nameAndValue.length == 2) {
        value = nameAndValue[1];
      } else if (next < words.size()) {
        value = words.get(next++);
      } else {
        throw new Refusal("Missing argument for option '" + name + "'.");
      }
      List<String> values = flags.getOrDefault(flag, new ArrayList<>());
      values.add(value);
      flags.put(flag, values);
    }
    return new CommandLine(flags, words.subList(next, words.size()));
  }

  private static Flag flagNamed(String name) {
    Optional<Flag> flag = Flag.spelled(name);
    if (flag.isEmpty()) {
      Unsupported.refuse(name);
      throw new Refusal("Unrecognized option '" + name + "'. Run with --help for the options.");
    }
    return flag.get();
  }

  boolean has(Flag flag) {
    return flags.containsKey(flag);
  }

  List<String> all(Flag flag) {
    return flags.getOrDefault(flag, List.of());
  }

  Optional<String> last(Flag flag) {
    List<String> values = all(flag);
    return values.isEmpty() ? Optional.empty() : Optional.of(values.get(values.size() - 1));
  }

  List<String> operands() {
    return operands;
  }
}
