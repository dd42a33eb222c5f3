package dev.firesteel.core.cluster;

import dev.firesteel.core.scheduler.Order;
import dev.firesteel.core.scheduler.Parcel;
import dev.firesteel.rpc.Peer;
import dev.firesteel.rpc.RpcEndpointRef;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** The driver's connection to one executor. Orders gather here until the scheduler is idle. */
final class ExecutorLink {
  /** Keeps a batch far below the smallest limit on a message. */
  private static final long MAX_BATCH_BYTES = 512 << 10;

  private static final int ORDER_BYTES = 64;
  private static final long MAP_BYTES = 2 * Integer.BYTES + Long.BYTES;

  final String executorId;
  final int cores;
  private final RpcEndpointRef<ExecutorMessage> endpoint;
  private List<Order> unsent = new ArrayList<>();
  private long unsentBytes;
  private boolean urgent;

  /** Set by the endpoint's thread for every message, and cleared by each look at the timeouts. */
  volatile boolean heard;

  /** How long it has been silent, or disconnected, by the driver's looks. */
  long silentMillis;

  boolean disconnected;

  ExecutorLink(String executorId, int cores, Peer peer) {
    this.executorId = executorId;
    this.cores = cores;
    this.endpoint = peer.endpoint(ExecutorMessage.ENDPOINT, ExecutorMessage.PROTOCOL);
  }

  /**
   * Returns whether it is the first that cannot wait. Forgetting a task set is not worth a message
   * of its own.
   */
  boolean add(Order order) {
    boolean first = !urgent && !(order instanceof Order.ForgetTaskSet);
    urgent |= first;
    unsent.add(order);
    unsentBytes += sizeOf(order);
    if (unsentBytes > MAX_BATCH_BYTES) {
      flush();
    }
    return first;
  }

  private static long sizeOf(Order order) {
    if (order instanceof Order.LaunchTask launch) {
      return ORDER_BYTES * (1L + launch.cached().size()) + inlineSize(launch.route());
    }
    if (order instanceof Order.CopyOutput copy) {
      return ORDER_BYTES + MAP_BYTES * copy.move().maps().length;
    }
    if (order instanceof Order.InputMoved moved) {
      return ORDER_BYTES + MAP_BYTES * moved.move().maps().length;
    }
    long bytes = ORDER_BYTES;
    if (order instanceof Order.DefineTaskSet taskSet) {
      bytes += inlineSize(taskSet.code()) + (long) ORDER_BYTES * taskSet.artifacts().size();
      for (Order.ShuffleInput input : taskSet.inputs()) {
        bytes +=
            MAP_BYTES * input.locations().taskOfMap().length
                + input.locations().contributors().listBytes();
      }
      for (String value : taskSet.properties().values()) {
        bytes += ORDER_BYTES + value.length();
      }
    }
    return bytes;
  }

  private static long inlineSize(Parcel parcel) {
    return parcel instanceof Parcel.Stored ? 0 : parcel.size();
  }

  void flush() {
    if (!unsent.isEmpty()) {
      endpoint.send(new ExecutorMessage.Orders(unsent));
      unsent = new ArrayList<>();
      unsentBytes = 0;
      urgent = false;
    }
  }

  /** From any thread. They arrive before the orders that are added afterwards. */
  void useTokens(SealedTokens tokens) {
    endpoint.send(new ExecutorMessage.UseTokens(tokens));
  }

  CompletableFuture<Boolean> sync() {
    flush();
    return endpoint.ask(new ExecutorMessage.Sync()).exceptionally(lost -> false);
  }

  void disconnect() {
    endpoint.peer().disconnect();
  }
}
