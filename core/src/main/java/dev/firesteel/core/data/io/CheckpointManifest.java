package dev.firesteel.core.data.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.firesteel.common.Settings;
import dev.firesteel.core.data.serializer.ChunkedBytes;
import dev.firesteel.core.data.serializer.ClosureSerializer;
import dev.firesteel.core.data.serializer.RecordSerializer;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.spark.Partitioner;
import org.jspecify.annotations.Nullable;

/** What a checkpoint's folder holds: a file for each partition, and how keys were dealt to them. */
public record CheckpointManifest(List<InputFile> parts, @Nullable Partitioner partitioner) {
  private static final String NAME = "_manifest";

  /** Describes the files that the folder is about to commit. */
  public static CheckpointManifest of(
      OutputFolder folder, List<FileStatus> staged, @Nullable Partitioner partitioner) {
    List<InputFile> parts = new ArrayList<>();
    for (FileStatus file : staged) {
      parts.add(part(folder.fileSystem(), folder.path(), parts.size(), file.size()));
    }
    return new CheckpointManifest(parts, partitioner);
  }

  public void writeTo(OutputFolder folder, Settings settings, RecordSerializer serializer)
      throws IOException {
    try (OutputStream file = folder.create(NAME)) {
      CheckedOutput checked = new CheckedOutput(file);
      DataOutputStream data = new DataOutputStream(checked);
      data.writeInt(RecordSerializer.FORMAT_VERSION);
      data.writeInt(parts.size());
      for (InputFile part : parts) {
        data.writeLong(part.size());
      }
      byte[] registration = kryoRegistration(settings).getBytes(UTF_8);
      data.writeInt(registration.length);
      data.write(registration);
      if (partitioner != null) {
        new ClosureSerializer(serializer).serialize(partitioner).writeTo(data);
      }
      checked.finish();
    }
  }

  /** Reads the manifest of the complete checkpoint at a qualified path. */
  public static CheckpointManifest read(
      FileSystem fileSystem, String folder, Settings settings, RecordSerializer serializer)
      throws IOException {
    InputFile file = find(fileSystem, folder);
    try (DataInputStream data = new DataInputStream(new CheckedInput(file))) {
      int version = data.readInt();
      if (version != RecordSerializer.OLDER_READABLE_VERSION) {
        CheckedInput.requireVersion(file, "records", version, RecordSerializer.FORMAT_VERSION);
      }
      List<InputFile> parts = new ArrayList<>();
      for (int count = data.readInt(); parts.size() < count; ) {
        parts.add(part(fileSystem, folder, parts.size(), data.readLong()));
      }
      String registration = new String(data.readNBytes(data.readInt()), UTF_8);
      if (!registration.equals(kryoRegistration(settings))) {
        throw new IOException(
            "The checkpoint "
                + folder
                + " was written with other Kryo registrations, so its records could be taken for"
                + " other classes. Read it with "
                + registration
                + ".");
      }
      byte[] rest = data.readAllBytes();
      Partitioner partitioner =
          rest.length == 0
              ? null
              : new ClosureSerializer(serializer).<Partitioner>copier(ChunkedBytes.of(rest)).get();
      return new CheckpointManifest(parts, partitioner);
    }
  }

  /** Kryo writes a registered class as a number, whose meaning depends on these settings. */
  private static String kryoRegistration(Settings settings) {
    List<String> values = new ArrayList<>();
    for (String key : List.of("spark.kryo.registrator", "spark.kryo.classesToRegister")) {
      values.add(key + "='" + settings.raw(key).orElse("").replace(" ", "") + "'");
    }
    return String.join(" and ", values);
  }

  private static InputFile find(FileSystem fileSystem, String folder) throws IOException {
    Optional<FileStatus> manifest = fileSystem.status(FileSystem.child(folder, NAME));
    if (manifest.isEmpty()
        || fileSystem.status(FileSystem.child(folder, OutputFolder.SUCCESS)).isEmpty()) {
      throw new FileNotFoundException(
          "There is no complete Firesteel checkpoint at "
              + folder
              + ". Give the path that getCheckpointFile() returned, which ends in rdd-N. Spark's"
              + " checkpoints cannot be read: move their data with saveAsObjectFile.");
    }
    return new InputFile(fileSystem, manifest.get().path(), manifest.get().size());
  }

  private static InputFile part(FileSystem fileSystem, String folder, int partition, long size) {
    return new InputFile(
        fileSystem, FileSystem.child(folder, OutputFolder.partName(partition)), size);
  }
}
