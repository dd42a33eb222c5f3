package dev.firesteel.core.plan.lineage;

/**
 * An operator whose code asks for inputs by dataset and partition, through {@link
 * Computation#openAddressed}. The first of each part's data is an {@code int[]} that holds the
 * dataset's id and the partition for each input in turn.
 */
public interface AddressedOperator<T> extends Operator<T> {}
