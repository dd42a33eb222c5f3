package dev.firesteel.core.data.shuffle;

import dev.firesteel.common.ByteUnit;
import dev.firesteel.common.Setting;
import dev.firesteel.common.Settings;
import dev.firesteel.core.data.compression.Payload;
import dev.firesteel.core.data.io.FileSystems;
import dev.firesteel.core.data.memory.MemoryManager;
import dev.firesteel.core.data.memory.ScratchSpace;
import dev.firesteel.core.data.memory.SpillingOutput;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/** This executor's part in a move: it takes a peer's output over, or writes its own to a file. */
final class OutputMover {
  static final Setting<Long> MAX_SIZE =
      Setting.size("spark.storage.decommission.shuffleBlocks.maxDiskSize", "8191p", ByteUnit.BYTE)
          .atLeast(0)
          .describedAs(
              "An executor takes over no shuffle output that would bring its own above this size.");

  private static final int BUFFER = 64 << 10;

  private final MapOutputStore store;
  private final OutputPlaces places;
  private final FileSystems files;
  private final MemoryManager memory;
  private final ScratchSpace scratch;
  private final long maxSize;

  OutputMover(
      Settings settings,
      MapOutputStore store,
      OutputPlaces places,
      FileSystems files,
      MemoryManager memory,
      ScratchSpace scratch) {
    this.store = store;
    this.places = places;
    this.files = files;
    this.memory = memory;
    this.scratch = scratch;
    this.maxSize = settings.get(MAX_SIZE);
  }

  OutputCopy prepare(OutputMove move) {
    MapOutputStore.Outputs outputs = store.begin(move.shuffleId());
    return move.to() instanceof OutputPlace.InFile file
        ? () -> writeFile(move, file.path(), outputs)
        : () -> takeOver(move, outputs);
  }

  private void writeFile(OutputMove move, String path, MapOutputStore.Outputs outputs)
      throws IOException {
    try (OutputStream file =
        new BufferedOutputStream(
            files.forPath(path).create(path, PosixFilePermissions.fromString("rw-------")),
            BUFFER)) {
      FallbackWriter.write(file, move.shuffleId(), move.tasks(), outputs);
    }
  }

  private void takeOver(OutputMove move, MapOutputStore.Outputs outputs) throws IOException {
    // Output may come back to an executor that had handed it over, and then stayed after all.
    long[] tasks = Arrays.stream(move.tasks()).filter(task -> !outputs.has(task)).toArray();
    BlockRange range =
        new BlockRange(move.shuffleId(), StoredMapOutput.WHOLE, tasks, 0, places.windowBytes());
    BlockSource source =
        places.storageAt(new OutputPlace.OnExecutor(move.from())).open(range, () -> {});
    Map<Long, StoredMapOutput> copies = new HashMap<>();
    byte[] buffer = new byte[BUFFER];
    try {
      long room = maxSize - store.size();
      for (long task : tasks) {
        StoredMapOutput copy = copyNext(source, buffer, room);
        copies.put(task, copy);
        room -= copy.bytes().size();
      }
    } catch (IOException | RuntimeException e) {
      copies.values().forEach(copy -> copy.bytes().release());
      throw e;
    } finally {
      source.close();
    }
    copies.forEach((task, copy) -> store.add(move.shuffleId(), outputs, task, copy));
  }

  private StoredMapOutput copyNext(BlockSource source, byte[] buffer, long room)
      throws IOException {
    try (SpillingOutput copy =
        new SpillingOutput(
            memory.reserveForBlob(), memory.largestInMemory(), scratch, Payload.MAP_OUTPUT)) {
      for (int count; (count = source.read(buffer, 0, buffer.length)) >= 0; ) {
        if (copy.size() + count > room) {
          throw new IOException("this executor would hold more than " + MAX_SIZE.key());
        }
        copy.write(buffer, 0, count);
      }
      return StoredMapOutput.of(copy.finish());
    }
  }
}
