/**
 * What plans a job: the lineage, each RDD operation that adds to it, and its compilation into the
 * code of stages. Depends on {@code data}.
 */
package dev.firesteel.core.plan;
