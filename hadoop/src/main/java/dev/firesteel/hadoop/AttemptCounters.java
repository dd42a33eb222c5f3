package dev.firesteel.hadoop;

import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.hadoop.mapred.Counters;
import org.apache.hadoop.mapred.InputSplit;
import org.apache.hadoop.mapred.Reporter;

/** The counters of one attempt. Its format can read them back, and nothing else does. */
final class AttemptCounters implements Reporter {
  // Hadoop's own collection of counters refuses more than 120.
  private final Map<List<String>, Counters.Counter> counters = new ConcurrentHashMap<>();

  @Override
  public Counters.Counter getCounter(String group, String name) {
    return counters.computeIfAbsent(
        List.of(group, name), absent -> new Counters().findCounter(group, name));
  }

  @Override
  public Counters.Counter getCounter(Enum<?> key) {
    return getCounter(key.getDeclaringClass().getName(), key.name());
  }

  @Override
  public void incrCounter(String group, String name, long amount) {
    getCounter(group, name).increment(amount);
  }

  @Override
  public void incrCounter(Enum<?> key, long amount) {
    getCounter(key).increment(amount);
  }

  @Override
  public InputSplit getInputSplit() {
    return Reporter.NULL.getInputSplit();
  }

  @Override
  public float getProgress() {
    return 0;
  }

  @Override
  public void progress() {}

  @Override
  public void setStatus(String status) {}
}
