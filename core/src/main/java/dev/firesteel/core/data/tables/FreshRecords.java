package dev.firesteel.core.data.tables;

/**
 * Marks an iterator whose records have just been decoded. The program has not seen them, so it
 * cannot tell whether they are unboxed, buffered or copied once more.
 */
public interface FreshRecords {}
