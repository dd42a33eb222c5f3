package dev.firesteel.core.driver;

import dev.firesteel.core.data.compression.Payload;
import dev.firesteel.core.data.serializer.RecordUse;
import dev.firesteel.core.data.serializer.RecordWriter;
import dev.firesteel.core.env.SparkEnv;
import dev.firesteel.core.executor.BroadcastHandle;
import dev.firesteel.core.scheduler.Order;
import java.io.IOException;
import java.io.OutputStream;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.spark.broadcast.Broadcast;

/** Makes broadcasts. Each is serialized once, into a blob that executors fetch from the driver. */
final class Broadcasts implements BroadcastHandle.Owner {
  private final String namePrefix;
  private final SparkEnv env;
  private final Cleaner cleaner;
  private final ExecutorFleet fleet;
  private final AtomicLong nextId = new AtomicLong();

  /**
   * The token is part of each name, so another context's broadcast is missing here, not mistaken
   * for one of ours.
   */
  Broadcasts(long contextToken, SparkEnv env, Cleaner cleaner, ExecutorFleet fleet) {
    this.namePrefix = "broadcast-" + Long.toHexString(contextToken) + "-";
    this.env = env;
    this.cleaner = cleaner;
    this.fleet = fleet;
  }

  <T> Broadcast<T> create(T value) {
    cleaner.sweep();
    long id = nextId.getAndIncrement();
    String name = namePrefix + id;
    try (OutputStream blob = env.blockManager().createBlob(name, Payload.BROADCAST)) {
      RecordWriter writer = env.serializer().newWriter(blob, RecordUse.ALONE);
      writer.write(value);
      writer.finish();
    } catch (IOException | RuntimeException | Error e) {
      env.blockManager().removeBlob(name);
      throw ExceptionUtils.asRuntimeException(e);
    }
    Broadcast<T> handle = new BroadcastHandle<>(id, name, value, this);
    cleaner.watch(handle, () -> destroy(name, false));
    return handle;
  }

  @Override
  public void unpersist(String name, boolean blocking) {
    fleet.tell(new Order.RemoveBroadcast(name), blocking);
  }

  @Override
  public void destroy(String name, boolean blocking) {
    env.blockManager().removeBlob(name);
    unpersist(name, blocking);
  }
}
