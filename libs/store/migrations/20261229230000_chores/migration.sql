CREATE TABLE "chores" (
    "name" TEXT NOT NULL,
    "holder" TEXT,
    "due_at" BIGINT NOT NULL DEFAULT 0,
    "position" BIGINT NOT NULL DEFAULT 0,

    CONSTRAINT "chores_pkey" PRIMARY KEY ("name")
);
