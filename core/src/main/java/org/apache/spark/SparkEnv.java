package org.apache.spark;

import dev.firesteel.common.SecurityManager;
import dev.firesteel.common.Settings;
import dev.firesteel.core.cluster.CoarseGrainedExecutorBackend;
import dev.firesteel.core.executor.RunningTask;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.apache.spark.serializer.JavaSerializer;
import org.apache.spark.serializer.KryoSerializer;
import org.apache.spark.serializer.Serializer;
import org.jspecify.annotations.Nullable;

/**
 * What a program may ask about the process that it runs in. The engine's services are in {@link
 * dev.firesteel.core.env.SparkEnv}.
 */
public final class SparkEnv {
  private final dev.firesteel.core.env.SparkEnv services;
  private final @Nullable SparkContext context;

  SparkEnv(dev.firesteel.core.env.SparkEnv services, @Nullable SparkContext context) {
    this.services = services;
    this.context = context;
  }

  /** The running task's, or the oldest live context's, or this executor's, or else null. */
  public static @Nullable SparkEnv get() {
    RunningTask task = RunningTask.current();
    if (task != null) {
      return new SparkEnv(task.env(), null);
    }
    SparkContext oldest = LiveContexts.oldest();
    if (oldest != null) {
      return oldest.env();
    }
    dev.firesteel.core.env.SparkEnv executor = CoarseGrainedExecutorBackend.envOfThisProcess();
    return executor == null ? null : new SparkEnv(executor, null);
  }

  /** {@code driver} on the driver, and for the tasks of a local master. */
  public String executorId() {
    return services.blockTransfer().id().executorId();
  }

  /**
   * A copy of the application's settings. A task's lacks the cluster's secret, since programs print
   * them.
   */
  public SparkConf conf() {
    if (context != null) {
      return context.getConf();
    }
    Map<String, String> values = new HashMap<>(services.settings().asMap());
    values.keySet().removeIf(SecurityManager::isClusterSecret);
    return SparkConf.of(Settings.of(values));
  }

  /** The serializer that {@code spark.serializer} names. */
  public Serializer serializer() {
    SparkConf conf = conf();
    return conf.get("spark.serializer", "")
            .strip()
            .equals("org.apache.spark.serializer.KryoSerializer")
        ? new KryoSerializer(conf)
        : closureSerializer();
  }

  public Serializer closureSerializer() {
    return new JavaSerializer();
  }

  Path filesRoot() {
    return services.filesRoot();
  }
}
