package dev.firesteel.core.plan.lineage;

import dev.firesteel.core.data.serializer.RecordReader;
import dev.firesteel.core.data.serializer.RecordSerializer;
import dev.firesteel.core.data.serializer.RecordUse;
import dev.firesteel.core.data.serializer.RecordWriter;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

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

  /** Writes the visits as numbers, and then any records that they carry. */
  public void writeTo(OutputStream sink, RecordSerializer serializer) throws IOException {
    int length = 0;
    for (Visit visit : visits) {
      length += 4 + visit.inputs.length;
    }
    ByteBuffer numbers = ByteBuffer.allocate((1 + length) * Integer.BYTES).putInt(length);
    boolean carriesRecords = false;
    for (Visit visit : visits) {
      numbers.putInt(visit.step).putInt(visit.partition);
      numbers.putInt(visit.data.size()).putInt(visit.inputs.length);
      for (int input : visit.inputs) {
        numbers.putInt(input);
      }
      carriesRecords |= !visit.data.isEmpty();
    }
    sink.write(numbers.array());
    if (carriesRecords) {
      RecordWriter writer = serializer.newWriter(sink, RecordUse.ALONE);
      for (Visit visit : visits) {
        writer.writeTogether(visit.data);
      }
      writer.finish();
    }
  }

  public static Route readFrom(InputStream source, RecordSerializer serializer) throws IOException {
    int length = ByteBuffer.wrap(source.readNBytes(Integer.BYTES)).getInt();
    ByteBuffer numbers = ByteBuffer.wrap(source.readNBytes(length * Integer.BYTES));
    RecordReader reader = serializer.newReader(source);
    List<Visit> visits = new ArrayList<>();
    while (numbers.hasRemaining()) {
      int step = numbers.getInt();
      int partition = numbers.getInt();
      List<?> data = Arrays.asList(reader.readTogether(numbers.getInt()));
      int[] inputs = new int[numbers.getInt()];
      for (int i = 0; i < inputs.length; i++) {
        inputs[i] = numbers.getInt();
      }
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
