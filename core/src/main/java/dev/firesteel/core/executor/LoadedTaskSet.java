package dev.firesteel.core.executor;

import dev.firesteel.core.data.shuffle.MapLocations;
import dev.firesteel.core.data.shuffle.OutputMove;
import dev.firesteel.core.data.storage.BlockServerId;
import dev.firesteel.core.env.SparkEnv;
import dev.firesteel.core.plan.lineage.SerializedCode;
import dev.firesteel.core.plan.lineage.StageCode;
import dev.firesteel.core.scheduler.Order;
import java.io.IOException;
import java.io.InputStream;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A task set on an executor. Its first task fetches the code, and each gets its own copy. */
final class LoadedTaskSet {
  final Order.DefineTaskSet definition;
  private final Map<Integer, Order.ShuffleInput> inputs = new ConcurrentHashMap<>();
  private @Nullable Supplier<StageCode> copier;

  LoadedTaskSet(Order.DefineTaskSet definition) {
    this.definition = definition;
    for (Order.ShuffleInput input : definition.inputs()) {
      inputs.put(input.locations().shuffleId(), input);
    }
  }

  Order.ShuffleInput input(int shuffleId) {
    return Objects.requireNonNull(inputs.get(shuffleId));
  }

  /** Where the shuffle's output is, whenever that is asked. */
  Supplier<MapLocations> locationsOf(int shuffleId) {
    return () -> input(shuffleId).locations();
  }

  void follow(OutputMove move) {
    inputs.put(move.shuffleId(), input(move.shuffleId()).after(move));
  }

  synchronized Supplier<StageCode> load(SparkEnv env, BlockServerId driver) throws IOException {
    if (copier == null) {
      env.fetchArtifacts(driver, definition.artifacts());

      try (InputStream bytes = env.parcels().open(definition.code())) {
        copier = SerializedCode.readFrom(bytes).copier(env.closureSerializer());
      }
    }
    return copier;
  }
}
