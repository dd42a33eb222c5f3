package dev.firesteel.core.data.shuffle;

import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;

/** Writes one {@link FallbackFile}, merging the blocks of its tasks by partition. */
final class FallbackWriter {
  private record NextBlock(int partition, int rank) {}

  private final OutputStream file;
  private final byte[] buffer = new byte[FallbackFrames.LARGEST_BODY];
  private final ByteArrayOutputStream directoryBytes = new ByteArrayOutputStream();
  private final DataOutputStream directory = new DataOutputStream(directoryBytes);
  private long position;

  private FallbackWriter(OutputStream file) {
    this.file = file;
  }

  /** The tasks are in map order. */
  static void write(OutputStream file, int shuffleId, long[] tasks, MapOutputStore.Outputs outputs)
      throws IOException {
    FallbackWriter writer = new FallbackWriter(file);
    writer.directory.writeInt(shuffleId);
    writer.directory.writeInt(tasks.length);
    List<StoredMapOutput> byRank = new ArrayList<>();
    for (long task : tasks) {
      writer.directory.writeLong(task);
      byRank.add(outputs.of(task));
    }
    writer.writeSections(byRank);
    writer.writeDirectory();
  }

  private void writeSections(List<StoredMapOutput> outputs) throws IOException {
    Queue<NextBlock> upcoming =
        new PriorityQueue<>(
            Comparator.comparingInt(NextBlock::partition).thenComparingInt(NextBlock::rank));
    for (int rank = 0; rank < outputs.size(); rank++) {
      upcoming.add(new NextBlock(StoredMapOutput.KEY_SAMPLES, rank));
    }
    while (upcoming.element().partition != StoredMapOutput.NO_BLOCK) {
      NextBlock block = upcoming.remove();
      StoredMapOutput output = outputs.get(block.rank);
      writeBlock(output, block);
      upcoming.add(new NextBlock(output.nextBlockFrom(block.partition + 1), block.rank));
      if (upcoming.element().partition != block.partition) {
        directory.writeInt(block.partition);
        directory.writeLong(position);
      }
    }
  }

  private void writeBlock(StoredMapOutput output, NextBlock block) throws IOException {
    try (StoredMapOutput.BlockReader reader = output.open(block.partition, 0)) {
      while (reader.remaining() > 0) {
        int count = (int) Math.min(buffer.length, reader.remaining());
        reader.read(buffer, 0, count);
        position += FallbackFrames.write(file, block.rank, buffer, 0, count);
      }
    }
  }

  private void writeDirectory() throws IOException {
    byte[] bytes = directoryBytes.toByteArray();
    for (int at = 0; at < bytes.length; at += buffer.length) {
      FallbackFrames.write(file, 0, bytes, at, Math.min(buffer.length, bytes.length - at));
    }
    DataOutputStream trailer = new DataOutputStream(file);
    trailer.writeLong(position);
    trailer.writeInt(FallbackFile.VERSION);
    trailer.writeInt(FallbackFile.MAGIC);
  }
}
