package dev.firesteel.core.keyed;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/** Merges the combiners that a key has in several runs. */
final class MergedCombiners implements Iterator<Tuple2<Object, Object>> {
  private final Merge pairs;
  private final Aggregator<Object, Object> aggregator;
  private final List<@Nullable Object> combiners = new ArrayList<>();
  private SameFingerprint keys = new SameFingerprint();
  private int given;

  MergedCombiners(Merge pairs, Aggregator<Object, Object> aggregator) {
    this.pairs = pairs;
    this.aggregator = aggregator;
  }

  @Override
  public boolean hasNext() {
    return given < combiners.size() || pairs.hasNext();
  }

  @Override
  public Tuple2<Object, Object> next() {
    if (given == combiners.size()) {
      readFingerprint(pairs.fingerprint());
    }
    int id = given++;
    return new Tuple2<>(keys.get(id), combiners.set(id, null));
  }

  private void readFingerprint(long fingerprint) {
    keys = new SameFingerprint();
    combiners.clear();
    given = 0;
    while (pairs.isAt(fingerprint)) {
      Tuple2<Object, Object> pair = pairs.next();
      int id = keys.add(pair._1());
      if (id == combiners.size()) {
        combiners.add(pair._2());
      } else {
        combiners.set(id, aggregator.merged(combiners.get(id), pair._2()));
      }
    }
  }
}
