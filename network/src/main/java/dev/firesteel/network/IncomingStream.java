package dev.firesteel.network;

import dev.firesteel.common.BulkInputStream;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.SocketTimeoutException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Hands a stream from the event loop to its reader, and pauses the connection if that is slow. */
final class IncomingStream extends BulkInputStream {
  private static final int PAUSE_ABOVE_BYTES = 1 << 20;

  private final TransportClient client;
  private final String id;
  private final Duration timeout;
  private final Queue<ByteBuffer> pieces = new ArrayDeque<>();
  private long bytesToCome = -1;
  private int bytesBuffered;
  private boolean paused;
  private @Nullable IOException failure;

  IncomingStream(TransportClient client, String id, Duration timeout) {
    this.client = client;
    this.id = id;
    this.timeout = timeout;
  }

  String id() {
    return id;
  }

  synchronized void begin(long size) {
    bytesToCome = size;
    notifyAll();
  }

  synchronized void add(ByteBuffer piece) {
    bytesToCome -= piece.remaining();
    if (failure == null) {
      pieces.add(piece);
      bytesBuffered += piece.remaining();
      setPaused(!hasArrived() && (paused || bytesBuffered > PAUSE_ABOVE_BYTES));
      notifyAll();
    }
  }

  synchronized boolean hasArrived() {
    return bytesToCome == 0;
  }

  synchronized void fail(IOException cause) {
    failure = cause;
    pieces.clear();
    setPaused(false);
    notifyAll();
  }

  @Override
  public synchronized int read(byte[] target, int offset, int length) throws IOException {
    Objects.checkFromIndexSize(offset, length, target.length);
    if (length == 0) {
      return 0;
    }
    ByteBuffer piece = awaitPiece();
    if (piece == null) {
      return -1;
    }
    int count = Math.min(length, piece.remaining());
    piece.get(target, offset, count);
    if (!piece.hasRemaining()) {
      pieces.remove();
    }
    bytesBuffered -= count;
    setPaused(paused && bytesBuffered > PAUSE_ABOVE_BYTES / 2);
    return count;
  }

  /** The protocol cannot cancel a stream, so the rest still arrives, and is dropped. */
  @Override
  public void close() {
    fail(new IOException("Stream '" + id + "' is closed"));
  }

  private @Nullable ByteBuffer awaitPiece() throws IOException {
    long start = System.nanoTime();
    while (failure == null && pieces.isEmpty() && !hasArrived()) {
      long nanosLeft = timeout.toNanos() - (System.nanoTime() - start);
      if (nanosLeft <= 0) {
        throw new SocketTimeoutException(
            client
                + " sent nothing of stream '"
                + id
                + "' for "
                + timeout.toMillis()
                + " ms ("
                + TransportConf.NETWORK_TIMEOUT.key()
                + ")");
      }
      try {
        TimeUnit.NANOSECONDS.timedWait(this, nanosLeft);
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        throw new InterruptedIOException("Interrupted while reading stream '" + id + "'");
      }
    }
    if (failure != null) {
      throw failure;
    }
    return pieces.peek();
  }

  private void setPaused(boolean wanted) {
    if (wanted && !paused) {
      client.pauseReads();
    } else if (paused && !wanted) {
      client.resumeReads();
    }
    paused = wanted;
  }
}
