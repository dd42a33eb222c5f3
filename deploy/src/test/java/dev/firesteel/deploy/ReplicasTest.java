package dev.firesteel.deploy;

import static dev.firesteel.deploy.Executors.numbers;
import static dev.firesteel.deploy.Executors.patiently;
import static dev.firesteel.deploy.Executors.smallCluster;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.storage.StorageLevel;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class ReplicasTest {
  @TempDir Path folder;

  @Test
  void aLocalCheckpointAndALevelWithTwoReplicasOutliveAnExecutor() throws IOException {
    try (JavaSparkContext context = new JavaSparkContext(smallCluster(2, folder))) {
      List<Long> executors = Executors.meet(context, 2, folder);
      JavaRDD<UUID> checkpointed =
          numbers(context, 600, 6).repartition(4).map(n -> UUID.randomUUID());
      checkpointed.rdd().localCheckpoint();
      JavaRDD<UUID> replicated =
          numbers(context, 600, 6)
              .map(n -> UUID.randomUUID())
              .persist(StorageLevel.MEMORY_ONLY_2());
      JavaRDD<UUID> both = checkpointed.union(replicated);
      List<UUID> before = both.collect();

      ProcessHandle.of(executors.get(0)).orElseThrow().destroyForcibly();
      patiently().until(() -> !Executors.isRunning(executors.get(0)));

      assertThat(both.collect()).hasSize(1_200).isEqualTo(before);
    }
  }

  /** Ends the first executor that copies it. */
  private static final class Fatal implements Serializable {
    private static final long serialVersionUID = 1L;
    private final String marker;

    Fatal(String marker) {
      this.marker = marker;
    }

    private void writeObject(ObjectOutputStream out) throws IOException {
      if (Executors.isFirst(marker)) {
        Runtime.getRuntime().halt(9);
      }
      out.defaultWriteObject();
    }
  }

  @Test
  void aLocalCheckpointOutlivesAnExecutorThatDiesBeforeTheCopiesAreMade() throws IOException {
    try (JavaSparkContext context = new JavaSparkContext(smallCluster(2, folder))) {
      Executors.meet(context, 2, folder);
      String marker = folder.resolve("died").toString();
      JavaRDD<Fatal> fatal = numbers(context, 40, 4).map(n -> new Fatal(marker));
      JavaRDD<Object> notSerializable = fatal.map(record -> new Object());
      fatal.rdd().localCheckpoint();
      notSerializable.rdd().localCheckpoint();
      notSerializable.count();

      assertThat(Path.of(marker)).exists();
      assertThat(fatal.count()).isEqualTo(40);
      assertThat(notSerializable.count()).isEqualTo(40);
      assertThat(notSerializable.toDebugString()).hasLineCount(1);
    }
  }
}
