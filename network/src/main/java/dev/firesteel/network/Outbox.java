package dev.firesteel.network;

import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import java.io.IOException;
import java.nio.channels.SocketChannel;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * The frames that wait for one socket. Any thread adds them. The event loop packs all that it finds
 * into one buffer and writes that, so a burst costs one wake-up and one system call, and a large
 * body is copied once, no faster than the socket takes it. While nothing waits, a frame may take
 * the {@link Shortcut} instead.
 */
final class Outbox implements Runnable {
  private static final int FIRST_BUFFER_BYTES = 4096;
  private static final int MAX_BUFFER_BYTES = 128 << 10;

  /** After this many writes, the loop's other connections get a turn. */
  private static final int WRITES_PER_TURN = 8;

  private final Channel channel;
  private final long maxUnsentBytes;
  private final Queue<Outgoing> queue = new ConcurrentLinkedQueue<>();
  private final AtomicLong unsentBytes = new AtomicLong();
  private final AtomicBoolean scheduled = new AtomicBoolean();

  // These are guarded by the outbox. While it is draining, bytes may have left the queue and not
  // yet reached the socket.
  private @Nullable Shortcut shortcut;
  private boolean draining;

  // The event loop alone touches these.
  private @Nullable ByteBuf buffer;
  private @Nullable Runnable whenDrained;
  private boolean writing;
  private boolean closed;

  Outbox(Channel channel, long maxUnsentBytes) {
    this.channel = channel;
    this.maxUnsentBytes = maxUnsentBytes;
  }

  /** Returns false, and drops the frame, if too much is waiting already. */
  boolean offer(Outgoing frame) {
    if (unsentBytes.get() > maxUnsentBytes) {
      frame.close();
      return false;
    }
    Outgoing left = frame;
    synchronized (this) {
      if (shortcut != null && !draining && queue.isEmpty()) {
        left = shortcut.write(frame);
      }
      if (left == null) {
        return true;
      }
      unsentBytes.addAndGet(left.weight());
      queue.add(left);
    }
    schedule();
    return true;
  }

  /**
   * From now on, senders may write to the socket themselves. Nothing in the pipeline may change the
   * bytes.
   */
  synchronized void allowShortcut(SocketChannel socket) {
    shortcut = new Shortcut(socket);
  }

  private synchronized void setDraining(boolean value) {
    draining = value;
  }

  /** Runs the action once all has gone to the socket, or never can. */
  void whenDrained(Runnable action) {
    whenDrained = action;
    drain();
  }

  /** Drops what is left, and all that is offered later. */
  void close() {
    closed = true;
    for (Outgoing frame = queue.poll(); frame != null; frame = queue.poll()) {
      unsentBytes.addAndGet(-frame.weight());
      frame.close();
    }
    if (buffer != null) {
      buffer.release();
      buffer = null;
    }
  }

  @Override
  public void run() {
    scheduled.set(false);
    drain();
  }

  private void schedule() {
    if (scheduled.compareAndSet(false, true)) {
      try {
        channel.eventLoop().execute(this);
      } catch (RejectedExecutionException loopHasEnded) {
        queue.clear();
      }
    }
  }

  private void drain() {
    setDraining(true);
    try {
      for (int writes = 0; !writing && !closed && !queue.isEmpty(); writes++) {
        if (writes == WRITES_PER_TURN) {
          schedule();
          return;
        }
        write(pack());
      }
    } catch (IOException | RuntimeException | OutOfMemoryError e) {
      channel.pipeline().fireExceptionCaught(e);
      closed = true;
    }
    setDraining(writing || closed);
    if (closed) {
      close();
    }
    Runnable action = whenDrained;
    if (action != null && !writing) {
      whenDrained = null;
      action.run();
    }
  }

  private ByteBuf pack() throws IOException {
    if (buffer == null) {
      buffer = channel.alloc().directBuffer(FIRST_BUFFER_BYTES, MAX_BUFFER_BYTES);
    }
    ByteBuf out = buffer.clear();
    for (Outgoing frame = queue.peek(); frame != null && frame.writeTo(out); frame = queue.peek()) {
      queue.remove();
      unsentBytes.addAndGet(-frame.weight());
      frame.close();
    }
    return out;
  }

  // A failed write does not close the channel: what the peer sent before it left is read first.
  private void write(ByteBuf packed) {
    ChannelFuture written = channel.writeAndFlush(packed.retain());
    if (written.isDone()) {
      closed |= !written.isSuccess();
      return;
    }
    writing = true;
    written.addListener(
        done -> {
          writing = false;
          closed |= !done.isSuccess();
          schedule();
        });
  }
}
