"""A rewarded ad and two purchases, in the sandbox: no real ads, and no money."""

from tickwire import (
    AdMobFormat,
    BillingResponse,
    Button,
    Circle,
    Engine,
    Game,
    Image,
    Object,
    Polygon,
    Product,
    PurchaseDetails,
    PurchaseState,
    Scaling,
    Text,
    Vector2,
    tween,
)

COINS_PER_AD, COINS_PER_BAG, COINS_PER_MEAL = 10, 100, 10
PRODUCTS = [Product("bag", "Bag of 100 coins", "0.99"), Product("crown", "Golden crown", "2.49")]
GOLD, MUTED, SURFACE = "#fbbf24", "#97a3c7", "#161d33"


class Shop:
    """Coins feed a pet. They come from ads and from bags, and a crown is bought for good."""

    def __init__(self, engine: Engine) -> None:
        self.engine, self.saved = engine, engine.settings
        ads = self.ads = engine.admob
        store = self.store = engine.in_app_purchase
        self.draw()
        self.fit()
        engine.on_view_changed.add("fit", self.fit)
        engine.on_setting_changed.add("another tab", lambda key: self.refresh())

        ads.on_initialized.add("load", ads.load_rewarded_ad)
        ads.on_ad_loaded.add("offer", lambda format: self.refresh())
        ads.on_ad_shown.add("hint", lambda format: self.refresh("Only a whole ad earns coins."))
        ads.on_user_earned_reward.add("reward", self.reward)
        ads.on_ad_dismissed.add("reload", lambda format: ads.load_rewarded_ad())
        ads.on_ad_failed_to_show.add("reload", lambda format, code, why: ads.load_rewarded_ad())
        for failure in (ads.on_ad_failed_to_load, ads.on_ad_failed_to_show):
            failure.add("explain", lambda format, code, why: self.refresh(why))
        ads.initialize()

        store.on_initialized.add("stock", self.stock)
        store.on_products_queried.add("price", lambda response, why: self.refresh())
        store.on_purchase_updated.add("grant", self.grant)
        store.on_purchase_consumed.add("restock", lambda token, response, why: self.refresh())
        store.on_purchase_failed.add("explain", self.explain_failure)
        store.initialize()
        self.refresh("Coins buy snacks.")

    def stock(self, response: BillingResponse, why: str) -> None:
        if response is BillingResponse.OK:
            self.store.query_products([product.id for product in PRODUCTS])
            self.store.query_purchases()
        else:
            self.refresh(why)

    def buy(self, product: Product) -> None:
        self.store.purchase(product.id)
        self.refresh(f"Checking out: {product.title}")

    def explain_failure(self, product: str, response: BillingResponse, why: str) -> None:
        cancelled = response is BillingResponse.USER_CANCELED
        self.refresh("Nothing was bought." if cancelled or not why else why)

    def reward(self, format: AdMobFormat, kind: str, amount: int) -> None:
        self.earn(COINS_PER_AD * amount, "Thanks for watching.")

    def grant(self, purchase: PurchaseDetails) -> None:
        token = purchase.purchase_token
        if purchase.state is PurchaseState.PENDING:
            self.refresh("Waiting for the payment to clear…")
        elif purchase.product_id == "bag":
            # A purchase can be reported twice, so its token is saved along with the coins.
            if self.saved.get("last bag") != token:
                self.saved["last bag"] = token
                self.earn(COINS_PER_BAG, "The bag is yours.")
            self.store.consume_purchase(token)
        else:
            if not purchase.acknowledged:
                self.store.acknowledge_purchase(token)
            self.refresh("" if purchase.acknowledged else "The crown is yours for good.")

    def earn(self, coins: int, news: str) -> None:
        self.saved.add("coins", coins)
        self.refresh(news)

    def feed(self) -> None:
        self.earn(-COINS_PER_MEAL, "Delicious.")
        self.pet.scale = Vector2(1.25, 0.8)
        tween(self.pet, 0.3, scale=(1, 1))

    def refresh(self, news: str = "") -> None:
        coins = self.saved.get("coins", 0)
        self.coins.text = f"{coins:,} coins"
        self.news.text = news or self.news.text
        self.crown.visible = self.store.is_purchased("crown")
        self.snack.disabled = coins < COINS_PER_MEAL
        self.watch.disabled = not self.ads.is_rewarded_ad_loaded()
        held = {purchase.product_id: purchase.state for purchase in self.store.purchases}
        for id, button in self.buttons.items():
            button.disabled = id in held or not self.store.has_product(id)
            status = "Pending" if held.get(id) is PurchaseState.PENDING else "Owned"
            button.label = status if id in held else self.store.get_product(id).price or "…"

    def draw(self) -> None:
        scene = self.engine.scene
        scene.background = "#0b1020"
        self.shelf = Object(scene)
        self.coins = Text(
            scene, position=(180, 28), font_size=32, bold=True, color=GOLD, align="center"
        )
        self.news = Text(
            scene, position=(20, 76), size=(320, 44), font_size=16, color=MUTED, align="center"
        )
        self.coins.name, self.news.name = "coins", "news"
        self.pet = Circle(scene, 62, position=(180, 226), color="#4cc9f0")
        for x in (-22, 22):
            Circle(scene, 7, position=(x, -8), color="#0b1020", parent=self.pet)
        smile = [(-16, 16), (16, 16), (10, 26), (0, 30), (-10, 26)]
        Polygon(scene, smile, color="#0b1020", parent=self.pet)
        points = [(-34, -50), (-42, -94), (-18, -74), (0, -102), (18, -74), (42, -94), (34, -50)]
        self.crown = Polygon(scene, points, color=GOLD, parent=self.pet, name="worn crown")

        self.snack = self.row(0, "snack", "Snack", f"Costs {COINS_PER_MEAL} coins", "Feed")
        self.snack.on_click.add("feed", lambda x, y: self.feed())
        self.watch = self.row(1, "ad", f"{COINS_PER_AD} free coins", "A rewarded ad", "Watch")
        self.watch.on_click.add("watch", lambda x, y: self.ads.show_rewarded_ad())
        self.buttons = {
            "bag": self.offer(2, PRODUCTS[0], "Consumed, and sold again"),
            "crown": self.offer(3, PRODUCTS[1], "Kept on every visit"),
        }

    def fit(self) -> None:
        """The goods go below the pet on an upright screen, and beside it on a wide one."""
        width, height = self.engine.current_player.view.screen
        self.engine.set_canvas_size(*((760, 340) if width > height else (360, 640)))
        self.shelf.position = (340, 19) if width > height else (0, 320)

    def offer(self, index: int, product: Product, note: str) -> Button:
        button = self.row(index, product.id, product.title, note, "")
        button.on_click.add("buy", lambda x, y: self.buy(product))
        return button

    def row(self, index: int, name: str, title: str, note: str, label: str) -> Button:
        scene = self.engine.scene
        card = Image(scene, position=(16, 78 * index), size=(328, 68), color=SURFACE)
        card.corner_radius, card.parent = 14, self.shelf
        Text(scene, title, position=(16, 13), font_size=18, bold=True, parent=card)
        Text(scene, note, position=(16, 38), font_size=14, color=MUTED, parent=card)
        return Button(scene, label, position=(220, 12), size=(96, 44), parent=card, name=name)


game = Game(Shop, canvas=(360, 640), scaling=Scaling.LETTERBOX, title="Shop", products=PRODUCTS)
