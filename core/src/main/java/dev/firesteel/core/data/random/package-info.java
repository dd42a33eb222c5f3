/**
 * The generators and distributions behind seeded samples. They are the published ones that Spark
 * uses, drawn from in the same order, so that a seed picks the same rows on both engines. Depends
 * on nothing else in core.
 */
package dev.firesteel.core.data.random;
