"""The first format."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "guilds",
        sa.Column("id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("ruleset", sa.Text(), nullable=True),
        sa.Column("gm_role_id", sa.BigInteger(), nullable=True),
        sa.Column("removed_at", sa.BigInteger(), nullable=True),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_guilds")),
    )
    op.create_table(
        "receipts",
        sa.Column("interaction_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("created_at", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("interaction_id", name=op.f("pk_receipts")),
    )
    with op.batch_alter_table("receipts", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_receipts_created_at"), ["created_at"], unique=False)

    op.create_table(
        "channel_rulesets",
        sa.Column("guild_id", sa.BigInteger(), nullable=False),
        sa.Column("channel_id", sa.BigInteger(), nullable=False),
        sa.Column("ruleset", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["guild_id"], ["guilds.id"], name=op.f("fk_channel_rulesets_guild_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("guild_id", "channel_id", name=op.f("pk_channel_rulesets")),
    )
    op.create_table(
        "fights",
        sa.Column("id", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False),
        sa.Column("guild_id", sa.BigInteger(), nullable=False),
        sa.Column("channel_id", sa.BigInteger(), nullable=False),
        sa.Column("revision", sa.Integer(), nullable=False),
        sa.Column("depth", sa.Integer(), nullable=False),
        sa.Column("tracker_id", sa.BigInteger(), nullable=True),
        sa.Column("explained", sa.Text(), nullable=False),
        sa.Column("rules", sa.Text(), nullable=False),
        sa.Column("document", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(["guild_id"], ["guilds.id"], name=op.f("fk_fights_guild_id"), ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_fights")),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("fights", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_fights_channel_id_id"), ["channel_id", "id"], unique=False)
        batch_op.create_index(batch_op.f("ix_fights_guild_id"), ["guild_id"], unique=False)

    op.create_table(
        "house_rules",
        sa.Column("guild_id", sa.BigInteger(), nullable=False),
        sa.Column("ruleset", sa.Text(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("value", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(["guild_id"], ["guilds.id"], name=op.f("fk_house_rules_guild_id"), ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("guild_id", "ruleset", "name", name=op.f("pk_house_rules")),
    )
    op.create_table(
        "house_tables",
        sa.Column("guild_id", sa.BigInteger(), nullable=False),
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("document", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(["guild_id"], ["guilds.id"], name=op.f("fk_house_tables_guild_id"), ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("guild_id", "key", name=op.f("pk_house_tables")),
    )
    op.create_table(
        "characters",
        sa.Column("id", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False),
        sa.Column("guild_id", sa.BigInteger(), nullable=False),
        sa.Column("user_id", sa.BigInteger(), nullable=False),
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("numbed", sa.Integer(), nullable=True),
        sa.Column("useless", sa.Integer(), nullable=True),
        sa.Column("fight_id", sa.BigInteger(), nullable=True),
        sa.Column("fighting", sa.Boolean(), nullable=False),
        sa.Column("saved_at_step", sa.Integer(), nullable=False),
        sa.Column("settled_at_step", sa.Integer(), nullable=False),
        sa.Column("document", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(["fight_id"], ["fights.id"], name=op.f("fk_characters_fight_id"), ondelete="SET NULL"),
        sa.ForeignKeyConstraint(["guild_id"], ["guilds.id"], name=op.f("fk_characters_guild_id"), ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_characters")),
        sa.UniqueConstraint("guild_id", "user_id", "key", name=op.f("uq_characters_guild_id_user_id_key")),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("characters", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_characters_fight_id"), ["fight_id"], unique=False)
        batch_op.create_index(batch_op.f("ix_characters_user_id"), ["user_id"], unique=False)

    op.create_table(
        "game_masters",
        sa.Column("fight_id", sa.BigInteger(), nullable=False),
        sa.Column("user_id", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(["fight_id"], ["fights.id"], name=op.f("fk_game_masters_fight_id"), ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("fight_id", "user_id", name=op.f("pk_game_masters")),
    )
    with op.batch_alter_table("game_masters", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_game_masters_user_id"), ["user_id"], unique=False)

    op.create_table(
        "snapshots",
        sa.Column("fight_id", sa.BigInteger(), nullable=False),
        sa.Column("slot", sa.Integer(), nullable=False),
        sa.Column("depth", sa.Integer(), nullable=False),
        sa.Column("step", sa.Integer(), nullable=False),
        sa.Column("document", sa.LargeBinary(), nullable=False),
        sa.ForeignKeyConstraint(["fight_id"], ["fights.id"], name=op.f("fk_snapshots_fight_id"), ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("fight_id", "slot", name=op.f("pk_snapshots")),
    )
    op.create_table(
        "steps",
        sa.Column("fight_id", sa.BigInteger(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("interaction_id", sa.BigInteger(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("actor_id", sa.BigInteger(), nullable=True),
        sa.Column("subject_id", sa.BigInteger(), nullable=True),
        sa.Column("by_gm", sa.Boolean(), nullable=False),
        sa.Column("private", sa.Boolean(), nullable=False),
        sa.Column("undone", sa.Boolean(), nullable=False),
        sa.Column("refers_to", sa.Integer(), nullable=True),
        sa.Column("claim", sa.Text(), nullable=True),
        sa.Column("message_id", sa.BigInteger(), nullable=True),
        sa.Column("created_at", sa.BigInteger(), nullable=False),
        sa.Column("comment", sa.Text(), nullable=True),
        sa.Column("document", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(["fight_id"], ["fights.id"], name=op.f("fk_steps_fight_id"), ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("fight_id", "number", name=op.f("pk_steps")),
        sa.UniqueConstraint("fight_id", "claim", name=op.f("uq_steps_fight_id_claim")),
        sa.UniqueConstraint("interaction_id", name=op.f("uq_steps_interaction_id")),
    )
    with op.batch_alter_table("steps", schema=None) as batch_op:
        batch_op.create_index(
            batch_op.f("ix_steps_actor_id_fight_id_number"), ["actor_id", "fight_id", "number"], unique=False
        )
