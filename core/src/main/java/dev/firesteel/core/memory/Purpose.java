package dev.firesteel.core.memory;

/** What a reservation is for, which decides what it may evict. */
enum Purpose {
  WORK,
  CACHE,
  BLOB
}
