package dev.firesteel.core.data.tables;

/** An iterator whose coming records may exist already, as objects or as bytes in memory. */
public interface Foreseeable {
  /** Whether there is a next record, and taking it runs none of the program's functions. */
  boolean hasNextAtHand();
}
