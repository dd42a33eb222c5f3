package dev.firesteel.core.keyed;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import scala.Tuple2;

/** Gathers the values that a key has in each side's runs. */
final class MergedGroups<T> implements Iterator<T> {
  private final Workspace workspace;
  private final List<Merge> sides;
  private final GroupShape<T> shape;
  private final Iterable<Object>[] groups;
  private final List<GroupBuilder[]> builders = new ArrayList<>();
  private SameFingerprint keys = new SameFingerprint();
  private int given;

  MergedGroups(Workspace workspace, List<Merge> sides, GroupShape<T> shape) {
    this.workspace = workspace;
    this.sides = sides;
    this.shape = shape;
    this.groups = GroupShape.newSides(sides.size());
  }

  @Override
  public boolean hasNext() {
    for (Merge side : sides) {
      if (side.hasNext()) {
        return true;
      }
    }
    return given < builders.size();
  }

  @Override
  public T next() {
    if (given == builders.size()) {
      readFingerprint(leastFingerprint());
    }
    int id = given++;
    for (int side = 0; side < groups.length; side++) {
      groups[side] = builders.get(id)[side].build();
    }
    return shape.of(keys.get(id), groups);
  }

  private long leastFingerprint() {
    long least = Long.MAX_VALUE;
    for (Merge side : sides) {
      if (side.hasNext()) {
        least = Math.min(least, side.fingerprint());
      }
    }
    return least;
  }

  private void readFingerprint(long fingerprint) {
    keys = new SameFingerprint();
    builders.clear();
    given = 0;
    for (int side = 0; side < groups.length; side++) {
      Merge pairs = sides.get(side);
      while (pairs.isAt(fingerprint)) {
        Tuple2<Object, Object> pair = pairs.next();
        int id = keys.add(pair._1());
        if (id == builders.size()) {
          builders.add(newBuilders());
        }
        builders.get(id)[side].add(pair._2());
      }
    }
  }

  private GroupBuilder[] newBuilders() {
    GroupBuilder[] ofKey = new GroupBuilder[groups.length];
    for (int side = 0; side < ofKey.length; side++) {
      ofKey[side] = new GroupBuilder(workspace, workspace.assuredBytes() / 2 / ofKey.length);
    }
    return ofKey;
  }
}
