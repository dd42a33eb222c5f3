package dev.firesteel.core.data.io;

import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.PatternSyntaxException;

/**
 * Finds the paths that match a pattern with {@code * ? [a-c] [^a] {a,b}} and backslash escapes.
 *
 * <p>A part of the pattern that is the name of something, such as {@code report[1].txt}, means that
 * alone, unless the name matches as a pattern anyway.
 */
final class Glob {
  static final int MAX_ALTERNATIVES = 100_000;
  static final int MAX_BRACE_GROUPS = 64;

  private static final String SPECIAL = "*?[{\\";

  private final FileSystem fileSystem;

  Glob(FileSystem fileSystem) {
    this.fileSystem = fileSystem;
  }

  static boolean isPattern(String text) {
    return firstSpecial(text) >= 0;
  }

  /** Cuts text at each separator that is neither escaped nor inside braces. */
  static List<String> split(String text, char separator) {
    List<String> parts = new ArrayList<>();
    int start = 0;
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c == '\\') {
        i++;
      } else if (c == '{') {
        i = Math.max(i, closingBrace(text, i));
      } else if (c == separator) {
        parts.add(text.substring(start, i));
        start = i + 1;
      }
    }
    parts.add(text.substring(start));
    return parts;
  }

  /** Returns the matches of a qualified path that is a pattern, each once, in name order. */
  List<FileStatus> matches(String pattern) throws IOException {
    int slash = pattern.lastIndexOf('/', firstSpecial(pattern));
    List<FileStatus> base = new ArrayList<>();
    fileSystem.status(pattern.substring(0, slash + 1)).ifPresent(base::add);
    Map<String, FileStatus> found = new TreeMap<>();
    for (FileStatus match : descend(base, pattern.substring(slash + 1))) {
      found.put(match.path(), match);
    }
    return new ArrayList<>(found.values());
  }

  /** Looks up a pattern or a list as a plain path, which it may be too long to be. */
  Optional<FileStatus> literally(String path) throws IOException {
    try {
      return fileSystem.status(path);
    } catch (FileSystemException notAName) {
      return Optional.empty();
    }
  }

  private List<FileStatus> descend(List<FileStatus> from, String pattern) throws IOException {
    List<FileStatus> level = from;
    for (String part : split(pattern, '/')) {
      List<FileStatus> next = new ArrayList<>();
      for (FileStatus folder : level) {
        if (folder.isFolder()) {
          next.addAll(children(folder, part));
        }
      }
      level = next;
    }
    return level;
  }

  private List<FileStatus> children(FileStatus folder, String part) throws IOException {
    String path = FileSystem.child(folder.path(), part);
    if (!isPattern(part)) {
      return fileSystem.status(path).map(List::of).orElse(List.of());
    }
    Optional<FileStatus> named = literally(path);
    if (firstGroup(part) < 0) {
      Predicate<String> matcher = matcher(part);
      return named.isPresent() && !matcher.test(part)
          ? List.of(named.get())
          : fileSystem.list(folder.path(), matcher);
    }
    if (named.isPresent()) {
      return List.of(named.get());
    }
    List<String> alternatives = new ArrayList<>();
    expand(part, 0, alternatives);
    List<FileStatus> found = new ArrayList<>();
    for (String alternative : alternatives) {
      found.addAll(descend(List.of(folder), alternative));
    }
    return found;
  }

  /** The JDK's matcher knows neither nested braces nor braces that hold a slash. */
  private static void expand(String pattern, int groupsExpanded, List<String> into) {
    if (groupsExpanded > MAX_BRACE_GROUPS || into.size() == MAX_ALTERNATIVES) {
      throw new IllegalArgumentException(
          "A path pattern has more than "
              + MAX_BRACE_GROUPS
              + " pairs of braces or "
              + MAX_ALTERNATIVES
              + " alternatives. Use wildcards, or a list of paths.");
    }
    int open = firstGroup(pattern);
    if (open < 0) {
      into.add(pattern);
      return;
    }
    int close = closingBrace(pattern, open);
    for (String choice : split(pattern.substring(open + 1, close), ',')) {
      String chosen = pattern.substring(0, open) + choice + pattern.substring(close + 1);
      expand(chosen, groupsExpanded + 1, into);
    }
  }

  private static Predicate<String> matcher(String part) {
    try {
      PathMatcher matcher =
          java.nio.file.FileSystems.getDefault().getPathMatcher("glob:" + part.replace("[^", "[!"));
      return name -> matcher.matches(Path.of(name));
    } catch (PatternSyntaxException notAPattern) {
      return part::equals;
    }
  }

  private static int firstSpecial(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (SPECIAL.indexOf(text.charAt(i)) >= 0) {
        return i;
      }
    }
    return -1;
  }

  private static int firstGroup(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (text.charAt(i) == '\\') {
        i++;
      } else if (text.charAt(i) == '{' && closingBrace(text, i) >= 0) {
        return i;
      }
    }
    return -1;
  }

  private static int closingBrace(String text, int open) {
    int depth = 0;
    for (int i = open; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c == '\\') {
        i++;
      } else if (c == '{') {
        depth++;
      } else if (c == '}' && --depth == 0) {
        return i;
      }
    }
    return -1;
  }
}
