package dev.firesteel.core.cluster.jvm;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.firesteel.common.Folders;
import java.io.IOException;
import java.net.URL;
import java.net.URLDecoder;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;

/** Copies out the jars and folders that lie inside another jar, as a Spring Boot jar's do. */
final class NestedJars {
  private final Path parent;
  private final Map<String, Path> unpacked = new HashMap<>();

  NestedJars(Path parent) {
    this.parent = parent;
  }

  /**
   * Takes {@code jar:file:OUTER!/}, {@code jar:file:OUTER!/ENTRY!/}, and {@code
   * jar:nested:OUTER/!ENTRY!/}, which Spring Boot has used since 3.2.
   */
  Path unpack(URL url) throws IOException {
    String location = url.getFile();
    Path known = unpacked.get(location);
    if (known != null) {
      return known;
    }
    boolean nested = location.startsWith("nested:");
    if (!nested && !location.startsWith("file:")) {
      throw InheritedClassPath.cannotInherit("the class path has " + url + ", which is no file");
    }
    String[] parts = location.substring(location.indexOf(':') + 1).split(nested ? "/!|!/" : "!/");
    Path path = parts.length == 1 ? decode(parts[0]) : copyOut(decode(parts[0]), decode(parts[1]));
    unpacked.put(location, path);
    return path;
  }

  /** Unlike {@code toURI}, accepts the spaces that some programs leave unescaped. */
  static Path decode(String urlPath) {
    return Path.of(URLDecoder.decode(urlPath.replace("+", "%2B"), UTF_8));
  }

  private Path copyOut(Path outer, Path entry) throws IOException {
    Path target = Folders.createPrivate(parent, "classes-").resolve(entry.getFileName());
    try (FileSystem jar = FileSystems.newFileSystem(outer)) {
      Path source = jar.getPath(entry.toString());
      if (Files.exists(source)) {
        copyTree(source, target);
      }
    }
    return target;
  }

  private static void copyTree(Path source, Path target) throws IOException {
    try (Stream<Path> files = Files.walk(source)) {
      for (Path file : files.toList()) {
        Files.copy(file, target.resolve(source.relativize(file).toString()));
      }
    }
  }
}
