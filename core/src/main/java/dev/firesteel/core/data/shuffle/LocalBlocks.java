package dev.firesteel.core.data.shuffle;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Blocks that this executor has, read where they lie. */
final class LocalBlocks implements BlockSource {
  private final MapOutputStore.Outputs outputs;
  private final BlockRange blocks;
  private int next;
  private StoredMapOutput.@Nullable BlockReader current;

  LocalBlocks(MapOutputStore.Outputs outputs, BlockRange blocks) {
    this.outputs = outputs;
    this.blocks = blocks;
  }

  @Override
  public int read(byte[] into, int offset, int length) throws IOException {
    StoredMapOutput.BlockReader block = current;
    if (block == null) {
      long start = next == 0 ? blocks.offset() : 0;
      block = outputs.of(blocks.tasks()[next++]).open(blocks.partition(), start);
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
