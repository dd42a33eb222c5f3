package dev.firesteel.network;

import java.io.IOException;
import java.io.InputStream;
import java.net.ProtocolException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Future;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * One end of a connection; servers have them too, to call back. Any thread may use it and no method
 * blocks. What one thread sends arrives in order.
 */
public final class TransportClient implements AutoCloseable {
  private final Connection connection;
  private final TransportConf conf;
  private final AtomicLong lastRequestId = new AtomicLong();
  private final Map<Long, PendingRequest> requests = new ConcurrentHashMap<>();
  private final Queue<IncomingStream> streams = new ConcurrentLinkedQueue<>();
  private volatile @Nullable IOException closeCause;

  TransportClient(Connection connection, TransportConf conf) {
    this.connection = connection;
    this.conf = conf;
  }

  /**
   * Sends the slices as one request. The result completes on an event loop, so what depends on it
   * must not block. It fails with {@link RemoteFailureException} if the peer says so, with {@link
   * TimeoutException}, or with another {@link IOException} if the connection ends.
   */
  public CompletableFuture<ByteBuffer> sendRpc(Duration timeout, ByteBuffer... body) {
    int size = checkedSize(body);
    PendingRequest request = new PendingRequest(lastRequestId.incrementAndGet(), timeout);
    requests.put(request.id, request);
    connection.send(new Outgoing.Buffers(FrameHeaders.rpcRequest(request.id, size), body));
    request.timer = connection.schedule(request, timeout);
    failAllIfClosed();
    if (request.reply.isDone()) {
      request.cancelTimer();
    }
    return request.reply;
  }

  /** Sends the slices as a one-way message. It is lost only if the connection is. */
  public void send(ByteBuffer... body) {
    connection.send(new Outgoing.Buffers(FrameHeaders.oneWayMessage(checkedSize(body)), body));
  }

  /**
   * Asks for a stream. Reading it blocks, and throws if the peer refuses or falls silent. A slow
   * reader slows the sender, and with it everything else on this connection.
   */
  public InputStream stream(String streamId) {
    IncomingStream stream = new IncomingStream(this, streamId, conf.networkTimeout());
    // Answers come in the order of the requests.
    synchronized (streams) {
      streams.add(stream);
      connection.send(new Outgoing.Buffers(FrameHeaders.streamRequest(streamId)));
    }
    failAllIfClosed();
    return stream;
  }

  /** Stops reading, after what has been read already, until each pause has been resumed. */
  public void pauseReads() {
    connection.addPauses(1);
  }

  public void resumeReads() {
    connection.addPauses(-1);
  }

  public boolean isActive() {
    return connection.isOpen();
  }

  /** Ends the connection. What was sent before is still delivered, and pending requests fail. */
  @Override
  public void close() {
    connection.close();
  }

  /** The peer's host and port. */
  @Override
  public String toString() {
    return connection.peerName();
  }

  Connection connection() {
    return connection;
  }

  void onResponse(long requestId, ByteBuffer body) {
    PendingRequest request = take(requestId);
    if (request != null) {
      request.reply.complete(body);
    }
  }

  void onFailure(long requestId, Exception failure) {
    PendingRequest request = take(requestId);
    if (request != null) {
      request.reply.completeExceptionally(failure);
    }
  }

  void onStreamFrame(Frame frame) throws ProtocolException {
    IncomingStream stream = streams.peek();
    if (stream != null && frame instanceof Frame.StreamBytes bytes) {
      stream.add(bytes.bytes());
    } else if (stream != null
        && frame instanceof Frame.StreamResponse response
        && response.streamId().equals(stream.id())) {
      stream.begin(response.byteCount());
    } else if (stream != null
        && frame instanceof Frame.StreamFailure failure
        && failure.streamId().equals(stream.id())) {
      stream.fail(new RemoteFailureException(failure.error()));
      stream.begin(0);
    } else {
      throw new ProtocolException("The peer answered a request for a stream that was never made");
    }
    if (stream.hasArrived()) {
      streams.poll();
    }
  }

  void onClosed(IOException cause) {
    closeCause = cause;
    failAllIfClosed();
  }

  int checkedSize(ByteBuffer[] body) {
    long size = Outgoing.Buffers.sizeOf(body);
    if (size > conf.maxMessageBytes()) {
      throw new IllegalArgumentException(
          "A message of " + size + " bytes is over the limit of " + conf.maxMessageBytes());
    }
    return (int) size;
  }

  private void failAllIfClosed() {
    IOException cause = closeCause;
    if (cause == null) {
      return;
    }
    for (Long requestId : requests.keySet()) {
      onFailure(requestId, cause);
    }
    for (IncomingStream stream = streams.poll(); stream != null; stream = streams.poll()) {
      stream.fail(cause);
    }
  }

  /** Returns null for a request that has timed out. */
  private @Nullable PendingRequest take(long requestId) {
    PendingRequest request = requests.remove(requestId);
    if (request != null) {
      request.cancelTimer();
    }
    return request;
  }

  /** A request without an answer. Running it times it out. */
  private final class PendingRequest implements Runnable {
    final long id;
    final Duration timeout;
    final CompletableFuture<ByteBuffer> reply = new CompletableFuture<>();
    volatile @Nullable Future<?> timer;

    PendingRequest(long id, Duration timeout) {
      this.id = id;
      this.timeout = timeout;
    }

    @Override
    public void run() {
      String peer = connection.peerName();
      onFailure(id, new TimeoutException(peer + " gave no reply in " + timeout.toMillis() + " ms"));
    }

    void cancelTimer() {
      Future<?> running = timer;
      if (running != null) {
        running.cancel(false);
      }
    }
  }
}
