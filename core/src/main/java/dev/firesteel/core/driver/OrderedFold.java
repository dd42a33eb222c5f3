package dev.firesteel.core.driver;

import dev.firesteel.core.lineage.ResultFold;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Feeds a job's results to its fold, holding back those that arrive before their turn. */
final class OrderedFold<T, R> {
  private final ResultFold<T, R> fold;
  private final Map<Integer, List<T>> early = new HashMap<>();
  private int added;

  OrderedFold(ResultFold<T, R> fold) {
    this.fold = fold;
  }

  void add(int index, List<T> records) throws Exception {
    if (fold.needsOrder() && index != added) {
      early.put(index, records);
      return;
    }
    fold.add(index, records);
    added++;
    for (List<T> next = early.remove(added); next != null; next = early.remove(added)) {
      fold.add(added++, next);
    }
  }

  int added() {
    return added;
  }

  R finish() throws Exception {
    return fold.finish();
  }
}
