package dev.firesteel.core.plan.files;

import dev.firesteel.core.plan.lineage.Dataset;
import dev.firesteel.core.plan.lineage.Job;
import dev.firesteel.core.plan.lineage.ResultFold;
import java.util.ArrayList;
import java.util.List;

/** Gathers the single result of each partition, in order. */
final class OneFromEach<T> implements ResultFold<T, List<T>> {
  private final List<T> results = new ArrayList<>();

  private OneFromEach() {}

  static <T> List<T> run(Dataset<T> dataset) {
    return dataset.lineage().jobs().run(Job.of(dataset, OneFromEach<T>::new));
  }

  @Override
  public void add(int index, List<T> records) {
    results.add(records.get(0));
  }

  @Override
  public List<T> finish() {
    return results;
  }
}
