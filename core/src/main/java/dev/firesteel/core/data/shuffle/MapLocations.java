package dev.firesteel.core.data.shuffle;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * Where a shuffle's output is, by map index.
 *
 * @param placeOfMap an index into {@code places}, or -1 for output that is known to be empty
 * @param taskOfMap the attempt whose output counts
 */
@SuppressWarnings("ArrayRecordComponent") // One entry for each map task: boxes would be too large.
public record MapLocations(
    int shuffleId,
    List<OutputPlace> places,
    int[] placeOfMap,
    long[] taskOfMap,
    Contributors contributors) {

  /** Of a map whose output is not empty. */
  public OutputPlace placeOf(int map) {
    return places.get(placeOfMap[map]);
  }

  /** The locations once a move of this shuffle's output is complete. */
  public MapLocations after(OutputMove move) {
    List<OutputPlace> all = new ArrayList<>(places);
    if (!all.contains(move.to())) {
      all.add(move.to());
    }
    int target = all.indexOf(move.to());
    int[] moved = placeOfMap.clone();
    for (int i = 0; i < move.maps().length; i++) {
      if (taskOfMap[move.maps()[i]] == move.tasks()[i]) {
        moved[move.maps()[i]] = target;
      }
    }
    return new MapLocations(shuffleId, all, moved, taskOfMap, contributors);
  }

  /** The same locations in fewer bytes, at the price of asking every map for every block. */
  public MapLocations withoutLists() {
    return new MapLocations(
        shuffleId, places, placeOfMap, taskOfMap, Contributors.unlisted(mapsIn(any -> true)));
  }

  /** The maps whose output is in a few places: the first that matches, and those that follow it. */
  int[] mapsNear(Predicate<OutputPlace> isFirst, int placeCount) {
    int first =
        IntStream.range(0, places.size())
            .filter(i -> isFirst.test(places.get(i)))
            .findAny()
            .orElse(0);
    return mapsIn(place -> Math.floorMod(place - first, places.size()) < placeCount);
  }

  private int[] mapsIn(IntPredicate isWanted) {
    return IntStream.range(0, placeOfMap.length)
        .filter(map -> placeOfMap[map] >= 0 && isWanted.test(placeOfMap[map]))
        .toArray();
  }
}
