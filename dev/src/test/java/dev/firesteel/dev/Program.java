package dev.firesteel.dev;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;

/** A conformance program, in Java or Scala, beside a file of what it has to print. */
record Program(Path source) {
  String name() {
    return source.getFileName().toString().replaceFirst("\\.\\w+$", "");
  }

  boolean isScala() {
    return source.toString().endsWith(".scala");
  }

  /** A helper that other programs use has no such file. */
  Path expected() {
    return source.resolveSibling(name() + ".expected");
  }

  /** The words of a line such as {@code // masters: a b} in the source. */
  List<String> header(String name) {
    String start = "// " + name + ": ";
    try {
      return Files.readAllLines(source).stream()
          .filter(line -> line.startsWith(start))
          .flatMap(line -> Arrays.stream(line.substring(start.length()).split(" ")))
          .toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
