package dev.firesteel.launcher.submit;

import dev.firesteel.common.Setting;
import dev.firesteel.common.Settings;
import dev.firesteel.core.data.io.FileSystems;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import org.apache.commons.lang3.StringUtils;

/** Finds the jars and files that a command line names by path, by URI or by a glob. */
final class LocalFiles {
  private LocalFiles() {}

  static Path locate(String name) {
    String path = name;
    if (name.startsWith("file:") || name.startsWith("local:")) {
      path = decode(name);
    } else if (name.contains("://")) {
      throw new Refusal(name + " is not a local file. Download it, and give its path.");
    }
    return pathOf(path).toAbsolutePath();
  }

  static Path pathOf(String name) {
    try {
      return Path.of(name);
    } catch (InvalidPathException e) {
      throw new Refusal(
          "Java cannot use the path "
              + name
              + ". If it is not ASCII, run in a UTF-8 locale, such as LC_ALL=C.UTF-8.");
    }
  }

  /** Every name must match something. A glob may stand in the last part of a path. */
  static List<Path> expand(List<String> names, String key) {
    List<Path> files = new ArrayList<>();
    for (String name : names) {
      List<Path> matches = matches(name);
      if (matches.isEmpty()) {
        String hint = name.contains("#") ? " Only YARN can give a file an alias with '#'." : "";
        throw new Refusal(key + " names " + locate(name) + ", but there is no such file." + hint);
      }
      files.addAll(matches);
    }
    return files;
  }

  static List<Path> matches(String name) {
    Path path = locate(name);
    return Files.exists(path) ? List.of(path) : matching(path);
  }

  /**
   * A name that is remote, or meant for the cluster's hosts with {@code local:}, stays as it is.
   */
  static String toUri(String name) {
    return FileSystems.isRemote(name) || name.startsWith("local:")
        ? name
        : toUris(List.of(locate(name)));
  }

  /** Each keeps its {@code #alias}. In cluster mode they need not be on this host. */
  static String archiveUris(Settings settings, boolean mustExist) {
    StringJoiner uris = new StringJoiner(",");
    for (String entry : settings.get(Setting.list(Flag.ARCHIVES.key()))) {
      String name = StringUtils.substringBeforeLast(entry, "#");
      if (mustExist && !FileSystems.isRemote(name) && !Files.isRegularFile(locate(name))) {
        throw new Refusal(
            Flag.ARCHIVES.key() + " names " + locate(name) + ", but there is no such file.");
      }
      uris.add(toUri(name) + entry.substring(name.length()));
    }
    return uris.toString();
  }

  /** The form that a list takes in a setting. */
  static String toUris(List<Path> files) {
    StringJoiner list = new StringJoiner(",");
    for (Path file : files) {
      list.add(file.toUri().toString().replace(",", "%2C"));
    }
    return list.toString();
  }

  private static String decode(String uri) {
    String rest = uri.substring(uri.indexOf(':') + 1);
    try {
      return rest.startsWith("/") ? new URI(uri).getPath() : rest;
    } catch (URISyntaxException unescaped) {
      return rest;
    }
  }

  private static List<Path> matching(Path glob) {
    List<Path> matches = new ArrayList<>();
    Path folder = glob.getParent();
    if (folder != null && Files.isDirectory(folder)) {
      try (DirectoryStream<Path> entries =
          Files.newDirectoryStream(folder, glob.getFileName().toString())) {
        entries.forEach(matches::add);
      } catch (IOException | IllegalArgumentException e) {
        throw new Refusal("Cannot look for " + glob + ": " + e);
      }
    }
    matches.sort(null);
    return matches;
  }
}
