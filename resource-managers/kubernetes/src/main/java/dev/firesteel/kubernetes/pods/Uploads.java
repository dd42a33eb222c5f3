package dev.firesteel.kubernetes.pods;

import dev.firesteel.common.ByteUnit;
import dev.firesteel.common.Setting;
import dev.firesteel.common.Settings;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** The files of this host that a driver's pod needs. They end up in its working folder. */
final class Uploads {
  static final Setting<Long> LIMIT =
      Setting.size("spark.firesteel.kubernetes.maxUploadSize", "16m", ByteUnit.MiB)
          .describedAs(
              "The most bytes of local jars and files that spark-submit sends to a driver's pod. They travel in Secrets, and so through etcd.");

  private static final Pattern ELSEWHERE = Pattern.compile("(?!file:)[a-zA-Z][a-zA-Z0-9+.-]+:/.*");

  private final Map<String, Path> files = new LinkedHashMap<>();
  private final long limit;
  private long bytes;

  Uploads(Settings settings) {
    limit = settings.get(LIMIT);
  }

  /** Takes a path or a {@code file:} URI. */
  static Path pathOf(String name) {
    return name.startsWith("file:/")
        ? Path.of(URI.create(name.replace(" ", "%20")))
        : Path.of(name);
  }

  /** Returns the URI by which the pod finds it. One in the image or on a server is left there. */
  String addUri(String name) throws IOException {
    if (ELSEWHERE.matcher(name).matches()) {
      return name;
    }
    String file = StringUtils.substringBeforeLast(name, "#");
    String alias = name.substring(file.length());
    return Path.of(addFile(file)).toUri().toString().replace(",", "%2C") + alias;
  }

  /** Returns its path in the pod. */
  String addFile(String name) throws IOException {
    if (name.startsWith("local:")) {
      return URI.create(name.replace(" ", "%20")).getPath();
    }
    Path file = pathOf(name).toAbsolutePath().normalize();
    if (!Files.isRegularFile(file)) {
      throw new IOException(
          file + " is not a file on this host. For one in the image, write local://" + file + ".");
    }
    Path earlier = files.putIfAbsent(file.getFileName().toString(), file);
    if (earlier == null) {
      bytes += Files.size(file);
    } else if (Files.mismatch(earlier, file) >= 0) {
      throw new IOException(earlier + " and " + file + " have the same name. Rename one.");
    }
    if (bytes > limit) {
      throw new IOException(
          ("With %s, the local jars and files take %s bytes, and at most %s can be sent to the"
                  + " driver's pod (%s). Put it in the image and write local:///PATH, give a URL"
                  + " such as https:// or hdfs:// that the pod can read, or use client mode.")
              .formatted(file, bytes, limit, LIMIT));
    }
    return PodLayout.WORK + "/" + file.getFileName();
  }

  /** By their names in the pod. */
  Map<String, Path> files() {
    return files;
  }
}
