package dev.firesteel.core.data.storage;

import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/** The records that were taken from an iterator in the hope of caching them, and then its rest. */
final class Concatenation implements Iterator<@Nullable Object> {
  private final Iterator<?> rest;
  private Iterator<?> current;

  Concatenation(Iterator<?> taken, Iterator<?> rest) {
    this.current = taken;
    this.rest = rest;
  }

  private Iterator<?> current() {
    if (current != rest && !current.hasNext()) {
      current = rest;
    }
    return current;
  }

  @Override
  public boolean hasNext() {
    return current().hasNext();
  }

  @Override
  public @Nullable Object next() {
    return current().next();
  }
}
