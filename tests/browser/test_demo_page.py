import re
import sys
from asyncio import create_subprocess_exec, subprocess

import pytest
from playwright.async_api import expect

from tests.browser.page import CHROMIUM, message_with, pictures_loaded, type_command, view_as, visit, wait_for

pytestmark = pytest.mark.skipif(CHROMIUM is None, reason="there is no chromium on PATH")


@pytest.fixture
async def demo_url(tmp_path):
    demo = await create_subprocess_exec(sys.executable, "-m", "bot", "demo", stdout=subprocess.PIPE, cwd=tmp_path)
    try:
        async for line in demo.stdout:
            if found := re.search(r"http://\S+", line.decode()):
                yield found[0]
                return
        pytest.fail("the demo ended without serving its page")
    finally:
        if demo.returncode is None:
            demo.terminate()
        await demo.wait()


async def test_a_visitor_carries_the_fight_on_as_player_and_as_gm(demo_url):
    assert demo_url.startswith(("http://127.0.0.1:", "http://localhost:"))
    async with visit(demo_url) as page:
        await wait_for(page, "Ogre drops the club")
        await type_command(page, "attack", "g1 left arm roll 20 dmg 3")
        card = await wait_for(page, "Zaross hits Goblin 1 in the left arm")
        await expect(card).to_contain_text("Useless")
        await pictures_loaded(card)
        assert await card.locator("figure img").evaluate("image => image.naturalWidth") > 0
        await view_as(page, "GM")
        await wait_for(page, "Added: Ogre")
        await message_with(page, "Zaross hits Goblin 1").get_by_role("button", name="Undo").click()
        await wait_for(page, "Everything is as it was")
