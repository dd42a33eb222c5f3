package dev.firesteel.core.data.storage;

import static dev.firesteel.core.data.storage.BlockService.LARGEST_REPLY;

import dev.firesteel.common.BulkInputStream;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;

/** Reads another process's blob, a few slices ahead of its consumer. */
final class RemoteBlobStream extends BulkInputStream {
  private static final int SLICES_AHEAD = 4;

  private final BlockTransfer transfer;
  private final BlockServerId holder;
  private final String name;
  private final Runnable throwIfKilled;
  private final Queue<CompletableFuture<ByteBuffer>> ahead = new ArrayDeque<>();
  private ByteBuffer slice = ByteBuffer.allocate(0);
  private long requested;

  /** Waits for the first slice, so that a missing blob fails here. */
  RemoteBlobStream(
      BlockTransfer transfer, BlockServerId holder, String name, Runnable throwIfKilled)
      throws IOException {
    this.transfer = transfer;
    this.holder = holder;
    this.name = name;
    this.throwIfKilled = throwIfKilled;
    requestSlice();
    takeSlice();
  }

  private void requestSlice() {
    ahead.add(
        transfer.request(holder, BlockService.Kind.READ_BLOB, BlobStore.request(name, requested)));
    requested += LARGEST_REPLY;
  }

  private void takeSlice() throws IOException {
    try {
      slice = transfer.await(ahead.element(), holder, throwIfKilled);
    } catch (InterruptedIOException e) {
      throw e;
    } catch (IOException e) {
      throw new IOException(
          "Could not fetch the blob " + name + " from " + holder + ": " + e.getMessage(), e);
    }
    // Only now, so that reading on after a failure fails again rather than skip a slice.
    var unused = ahead.remove();
    long size = slice.getLong();
    while (requested < size && ahead.size() < SLICES_AHEAD) {
      requestSlice();
    }
  }

  @Override
  public int read(byte[] into, int offset, int length) throws IOException {
    Objects.checkFromIndexSize(offset, length, into.length);
    while (length > 0 && !slice.hasRemaining()) {
      if (ahead.isEmpty()) {
        return -1;
      }
      takeSlice();
    }
    int count = Math.min(length, slice.remaining());
    slice.get(into, offset, count);
    return count;
  }

  @Override
  public int available() {
    return slice.remaining();
  }
}
