package dev.firesteel.core.data.storage;

import dev.firesteel.common.Hosts;
import dev.firesteel.common.SecurityManager;
import dev.firesteel.common.Settings;
import dev.firesteel.core.data.compression.ByteCodec;
import dev.firesteel.core.data.compression.Compressor;
import dev.firesteel.core.data.compression.Payload;
import dev.firesteel.core.data.compression.Piece;
import dev.firesteel.network.TransportConf;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * Carries bulk data between a driver and its executors, on connections of its own. The receiver
 * pulls, one bounded and checksummed reply for each request, so that it is never sent more than it
 * asked for. It also times its links, and asks for compressed replies on those that are slow.
 */
public final class BlockTransfer implements AutoCloseable {
  private static final long MILLIS_BETWEEN_CHECKS = 50;

  private final Settings settings;
  private final Compressor compressor;
  private final FetchRetries retries;
  private final Map<BlockService.Kind, BlockService> services = new ConcurrentHashMap<>();
  private final Set<String> abandoned = ConcurrentHashMap.newKeySet();
  private volatile BlockServerId id;
  private volatile @Nullable BlockNetwork network;

  public BlockTransfer(String executorId, Settings settings) {
    this.settings = settings;
    this.compressor = new Compressor(settings);
    this.retries = new FetchRetries(settings);
    this.id = new BlockServerId(executorId, Hosts.LOOPBACK, 0);
  }

  /** Starts to serve, and allows fetches from others. Until then, no network class is loaded. */
  public void listen(String bindAddress, String host, SecurityManager security) throws IOException {
    BlockNetwork started =
        new BlockNetwork(settings, security, services, compressor, bindAddress, host);
    id = new BlockServerId(id.executorId(), host, started.port());
    network = started;
  }

  public BlockServerId id() {
    return id;
  }

  public boolean isLocal(BlockServerId server) {
    return server.executorId().equals(id.executorId());
  }

  public boolean isSlow(BlockServerId server) {
    BlockNetwork current = network;
    return current != null && current.linkTo(server).pace.isSlow();
  }

  public boolean hasSlowLink() {
    BlockNetwork current = network;
    return current != null && current.hasSlowLink();
  }

  /** Prepares bytes that go with a control message, over links like those that are timed here. */
  public Piece forControlMessage(byte[] bytes) {
    ByteCodec wanted = hasSlowLink() ? ByteCodec.LZ4 : ByteCodec.NONE;
    return Piece.of(ByteBuffer.wrap(bytes), compressor.choose(Payload.OTHER, wanted), compressor);
  }

  public void serve(BlockService.Kind kind, BlockService service) {
    services.put(kind, service);
  }

  /**
   * Sends a request, without blocking. The reply's checksum has been verified when it completes,
   * which is on a network thread. A request that breaks is {@linkplain FetchRetries sent again}.
   */
  public CompletableFuture<ByteBuffer> request(
      BlockServerId server, BlockService.Kind kind, ByteBuffer request) {
    return retries.send(
        () -> requestOnce(server, kind, request),
        () -> network != null && !abandoned.contains(server.executorId()));
  }

  private CompletableFuture<ByteBuffer> requestOnce(
      BlockServerId server, BlockService.Kind kind, ByteBuffer request) {
    BlockNetwork current = network;
    if (current == null) {
      return CompletableFuture.failedFuture(
          new IOException("this process is not connected to others"));
    }
    if (abandoned.contains(server.executorId())) {
      return CompletableFuture.failedFuture(givenUp());
    }
    return current.request(server, kind, request);
  }

  /**
   * Waits for what a server owes, until it is abandoned or has been silent through every retry.
   *
   * @param throwIfKilled is run now and then, and ends the wait by throwing
   * @throws InterruptedIOException if this thread was interrupted, which is no fault of the server
   */
  public <T> T await(CompletableFuture<T> reply, BlockServerId server, Runnable throwIfKilled)
      throws IOException {
    long start = System.nanoTime();
    while (true) {
      try {
        return reply.get(MILLIS_BETWEEN_CHECKS, TimeUnit.MILLISECONDS);
      } catch (ExecutionException e) {
        Throwable cause = e.getCause() == null ? e : e.getCause();
        if (cause instanceof Error error) {
          throw error;
        }
        throw new IOException(
            cause.getMessage() == null ? cause.toString() : cause.getMessage(), cause);
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        throwIfKilled.run();
        throw new InterruptedIOException("Interrupted while waiting for " + server);
      } catch (TimeoutException e) {
        throwIfKilled.run();
        checkStillExpected(server, Duration.ofNanos(System.nanoTime() - start));
      }
    }
  }

  private void checkStillExpected(BlockServerId server, Duration waited) throws IOException {
    if (abandoned.contains(server.executorId())) {
      throw givenUp();
    }
    Duration timeout = settings.get(TransportConf.NETWORK_TIMEOUT);
    if (waited.compareTo(retries.longestWait(timeout)) > 0) {
      throw silentFor(timeout);
    }
  }

  static IOException silentFor(Duration timeout) {
    return new IOException(
        "it sent nothing for "
            + timeout.toMillis()
            + " ms ("
            + TransportConf.NETWORK_TIMEOUT.key()
            + ")");
  }

  private static IOException givenUp() {
    return new IOException("the driver has given it up as lost");
  }

  /** Fails the fetches from an executor, both those that wait and any later ones. */
  public void abandon(String executorId) {
    abandoned.add(executorId);
    BlockNetwork current = network;
    if (current != null) {
      current.forget(executorId);
    }
  }

  @Override
  public void close() {
    BlockNetwork current = network;
    network = null;
    if (current != null) {
      current.close();
    }
  }
}
