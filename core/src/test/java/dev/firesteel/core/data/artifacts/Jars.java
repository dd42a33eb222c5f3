package dev.firesteel.core.data.artifacts;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** Builds small jars. */
final class Jars {
  private Jars() {}

  /** A jar that holds a copy of each of these classes, and the resource "origin.txt". */
  static Path write(Path jar, String origin, Class<?>... classes) throws IOException {
    Files.createDirectories(jar.getParent());
    try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(jar))) {
      zip.putNextEntry(new ZipEntry("origin.txt"));
      zip.write(origin.getBytes(UTF_8));
      for (Class<?> type : classes) {
        String name = type.getName().replace('.', '/') + ".class";
        zip.putNextEntry(new ZipEntry(name));
        try (InputStream in = type.getResourceAsStream("/" + name)) {
          in.transferTo(zip);
        }
      }
    }
    return jar;
  }

  static String originOf(ClassLoader loader) throws IOException {
    try (InputStream in = loader.getResourceAsStream("origin.txt")) {
      return in == null ? "nowhere" : new String(in.readAllBytes(), UTF_8);
    }
  }
}
