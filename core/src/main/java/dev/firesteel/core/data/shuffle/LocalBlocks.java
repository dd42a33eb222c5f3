package dev.firesteel.core.data.shuffle;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Blocks that this executor has, read where they lie. */
final class LocalBlocks implements BlockSource {
  private final MapOutputStore.Outputs outputs;
  private final long[] tasks;
  private final int partition;
  private int next;
  private StoredMapOutput.@Nullable BlockReader current;

  LocalBlocks(MapOutputStore.Outputs outputs, long[] tasks, int partition) {
    this.outputs = outputs;
    this.tasks = tasks;
    this.partition = partition;
  }

  @Override
  public int read(byte[] into, int offset, int length) throws IOException {
    StoredMapOutput.BlockReader block = current;
    if (block == null) {
      block = outputs.of(tasks[next++]).open(partition, 0);
      current = block;
    }
    if (block.remaining() == 0) {
      close();
      return -1;
    }
    int count = (int) Math.min(length, block.remaining());
    block.read(into, offset, count);
    return count;
  }

  @Override
  public void close() {
    if (current != null) {
      current.close();
      current = null;
    }
  }
}
