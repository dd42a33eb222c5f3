package dev.firesteel.core.data.tables;

import org.jspecify.annotations.Nullable;

/** One side's values, under the numbers of their keys. */
sealed interface GroupedValues permits GroupedColumn, GroupedTexts {
  void add(int id, @Nullable Object value);

  /** The memory in use, with the room that taking a group needs. */
  long bytes();

  /** Ends the adding. Each key's values may then be taken or written once, by rising number. */
  void arrange(int keyCount);

  Group take(int id);

  /** Writes each of the key's values under this rank. */
  void writeTo(RecordFile run, int id, Long rank);

  /** Lets go of the values, and returns an empty one of the same kind. */
  GroupedValues cleared();
}
