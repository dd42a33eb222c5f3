/**
 * Combines, groups, joins and sorts one partition's pairs, from iterator to iterator, spilling what
 * memory does not hold. Depends on {@code task}, {@code serializer}, {@code memory} and {@code
 * keys}.
 */
package dev.firesteel.core.data.tables;
