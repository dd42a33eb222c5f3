package dev.firesteel.core.cluster.jvm;

import dev.firesteel.rpc.Protocol;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import java.util.zip.ZipOutputStream;

/**
 * What spark-submit hands to a driver's container: a zip archive of this record and the local
 * files, cut into pieces that each fit one of Kubernetes's Secrets.
 *
 * @param secret "" if the driver is to make its own
 * @param commandLine for spark-submit in the container
 */
public record PackedProgram(String secret, Map<String, String> settings, List<String> commandLine) {
  /** A Secret holds at most 1 MiB. */
  public static final int PIECE_BYTES = 1_000_000;

  /** The first entry. The image may hold another release than spark-submit's. */
  private static final String FORMAT = "format/1";

  private static final String PIECE = "program-";

  private sealed interface Entry {
    Protocol<Entry> PROTOCOL = Protocol.of(Entry.class);
  }

  private record Head(PackedProgram program) implements Entry {}

  /** Takes the files by their names in the container, and returns the pieces by theirs. */
  public Map<String, byte[]> pack(Map<String, Path> files) throws IOException {
    ByteArrayOutputStream archive = new ByteArrayOutputStream();
    try (ZipOutputStream zip = new ZipOutputStream(archive)) {
      zip.putNextEntry(new ZipEntry(FORMAT));
      Channels.newChannel(zip).write(Entry.PROTOCOL.encode(new Head(this), Integer.MAX_VALUE));
      for (Map.Entry<String, Path> file : files.entrySet()) {
        zip.putNextEntry(new ZipEntry(file.getKey()));
        Files.copy(file.getValue(), zip);
      }
    }
    byte[] bytes = archive.toByteArray();
    Map<String, byte[]> pieces = new LinkedHashMap<>();
    for (int from = 0; from < bytes.length; from += PIECE_BYTES) {
      int to = Math.min(bytes.length, from + PIECE_BYTES);
      pieces.put(PIECE + pieces.size(), Arrays.copyOfRange(bytes, from, to));
    }
    return pieces;
  }

  public static PackedProgram unpack(Path pieces, Path folder) throws IOException {
    ByteArrayOutputStream archive = new ByteArrayOutputStream();
    for (int i = 0; Files.exists(pieces.resolve(PIECE + i)); i++) {
      Files.copy(pieces.resolve(PIECE + i), archive);
    }
    try (ZipInputStream zip = new ZipInputStream(new ByteArrayInputStream(archive.toByteArray()))) {
      ZipEntry first = zip.getNextEntry();
      if (first == null || !first.getName().equals(FORMAT)) {
        throw new IOException(
            "This image cannot read what spark-submit sent. Build it from spark-submit's release of Firesteel.");
      }
      Head head = (Head) Entry.PROTOCOL.decode(ByteBuffer.wrap(zip.readAllBytes()));
      for (ZipEntry file = zip.getNextEntry(); file != null; file = zip.getNextEntry()) {
        Path target = folder.resolve(Path.of(file.getName()).getFileName());
        Files.copy(zip, target, StandardCopyOption.REPLACE_EXISTING);
      }
      return head.program();
    }
  }

  /** Any component may hold a password. */
  @Override
  public String toString() {
    return "PackedProgram";
  }
}
