package dev.firesteel.core.plan.lineage;

import dev.firesteel.core.data.serializer.RecordReader;
import dev.firesteel.core.data.serializer.RecordWriter;
import java.io.IOException;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/**
 * One task's way through its stage's code: which partitions of which steps it computes, from what.
 * The first visit gives the task's output.
 */
public final class Route {
  /** A partition of a step. {@code inputs} are the indexes of other visits. */
  record Visit(int step, int partition, int[] inputs, List<?> data) {}

  private final List<Visit> visits;

  private final List<String> hosts;

  Route(List<Visit> visits, List<String> hosts) {
    this.visits = visits;
    this.hosts = hosts;
  }

  /** The hosts that store the task's first input that has any. Only the driver knows them. */
  public List<String> hosts() {
    return hosts;
  }

  /** The cached partitions that the task can use, those nearest to its output first. */
  public List<CachedPartitionId> cachedPartitions(StageCode code) {
    List<CachedPartitionId> cached = new ArrayList<>();
    for (Visit visit : visits) {
      if (code.step(visit.step) instanceof Step.Cache cache) {
        cached.add(new CachedPartitionId(cache.datasetId(), visit.partition));
      }
    }
    return List.copyOf(cached);
  }

  /** Writes one array of numbers, and then the records that the visits carry. */
  public void writeTo(RecordWriter writer) throws IOException {
    int length = 0;
    for (Visit visit : visits) {
      length += 4 + visit.inputs.length;
    }
    IntBuffer numbers = IntBuffer.allocate(length);
    for (Visit visit : visits) {
      numbers
          .put(visit.step)
          .put(visit.partition)
          .put(visit.data.size())
          .put(visit.inputs.length)
          .put(visit.inputs);
    }
    writer.write(numbers.array());
    for (Visit visit : visits) {
      writer.writeTogether(visit.data);
    }
    writer.finish();
  }

  public static Route readFrom(RecordReader reader) throws IOException {
    IntBuffer numbers = IntBuffer.wrap((int[]) Objects.requireNonNull(reader.read()));
    List<Visit> visits = new ArrayList<>();
    while (numbers.hasRemaining()) {
      int step = numbers.get();
      int partition = numbers.get();
      List<?> data = Arrays.asList(reader.readTogether(numbers.get()));
      int[] inputs = new int[numbers.get()];
      numbers.get(inputs);
      visits.add(new Visit(step, partition, inputs, data));
    }
    return new Route(visits, List.of());
  }

  Visit visit(int index) {
    return visits.get(index);
  }

  int size() {
    return visits.size();
  }
}
