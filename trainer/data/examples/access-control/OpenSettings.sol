pragma solidity ^0.8.20;

interface IERC20 {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
    function balanceOf(address who) external view returns (uint256);
}
interface IFeed { function latestAnswer() external view returns (uint256); }

contract Shop {
    address owner = msg.sender;
    IERC20 coin;
    IERC20 goods;
    IFeed feed;
    address treasury;
    uint256 feeRate;
    uint256 limit = 1e24;
    uint256 markup;
    bool paused;
    string public banner;
    uint256 public lastPing;
    uint256 lastPrice;
    mapping(address => bool) exempt;
    mapping(address => bool) banned;
    mapping(address => address) payee;

    modifier onlyOwner() { require(msg.sender == owner); _; }

    constructor(IERC20 c, IERC20 g, IFeed f) { coin = c; goods = g; feed = f; }

    function buy(uint256 amount) external {
        require(!paused && !banned[msg.sender] && amount <= limit);
        uint256 cost = amount * (feed.latestAnswer() + markup) / 1e18;
        if (!exempt[msg.sender]) cost += cost * feeRate / 1e4;
        coin.transferFrom(msg.sender, treasury, cost);
        goods.transfer(payee[msg.sender], amount);
    }

    function setFeed(IFeed f) external { feed = f; } // want access-control
    function setTreasury(address t) external { require(t != address(0)); treasury = t; } // want access-control
    function setFeeRate(uint256 rate) external { require(rate <= 500); feeRate = rate; } // want access-control
    function setLimit(uint256 percent) external { limit = 1e26 * percent / 100; } // want access-control
    function setPaused(bool on) external { paused = on; } // want access-control
    function setExempt(address who, bool on) external { exempt[who] = on; } // want access-control
    function ban(address[] calldata all) external { // want access-control
        for (uint256 i; i < all.length; i++) banned[all[i]] = true;
    }
    function setBanner(string calldata text) external { banner = text; } // want access-control note

    function setMarkup(uint256 value) external onlyOwner { markup = value; }
    function setPayee(address to) external { payee[msg.sender] = to; }
    function ping() external { lastPing = block.timestamp; }
    function refresh() external { lastPrice = feed.latestAnswer(); }
}

contract PriceBook {
    address admin = msg.sender;
    mapping(address => IFeed) feeds;
    mapping(address => uint256) fixedPrices;
    mapping(address => IFeed) spares;

    function setFeed(address asset, IFeed feed) external { feeds[asset] = feed; } // want access-control
    function setPrice(address asset, uint256 price) external { fixedPrices[asset] = price; } // want access-control
    function addSpare(address asset, IFeed feed) external { // want access-control note
        require(address(spares[asset]) == address(0));
        spares[asset] = feed;
    }
    function drop(address asset) external { require(msg.sender == admin); delete feeds[asset]; }

    function priceOf(address asset) external view returns (uint256) {
        if (fixedPrices[asset] != 0) return fixedPrices[asset] * 1e10;
        return address(feeds[asset]) == address(0) ? spares[asset].latestAnswer() : feeds[asset].latestAnswer();
    }
}

contract Airdrop {
    address owner = msg.sender;
    IERC20 token;
    bytes32 root;
    address signer;
    uint256 opensAt;
    mapping(address => bool) claimed;

    function setRoot(bytes32 next) external { root = next; } // want access-control
    function setSigner(address next) external { signer = next; } // want access-control
    function setOpening(uint256 time) external { opensAt = time; } // want access-control
    function setToken(IERC20 next) external { require(msg.sender == owner); token = next; }

    function claim(uint256 amount, bytes32[] calldata proof) external {
        bytes32 node = keccak256(abi.encode(msg.sender, amount));
        for (uint256 i; i < proof.length; i++) node = keccak256(abi.encode(node, proof[i]));
        require(node == root && !claimed[msg.sender] && block.timestamp > opensAt);
        claimed[msg.sender] = true;
        token.transfer(msg.sender, amount);
    }

    function claimSigned(address to, uint256 amount, uint8 v, bytes32 r, bytes32 s) external {
        require(ecrecover(keccak256(abi.encode(to, amount)), v, r, s) == signer && !claimed[to]);
        claimed[to] = true;
        token.transfer(to, amount);
    }
}

contract Auction {
    address payable leader;
    uint256 highest;
    uint256 count;
    struct Offer { address maker; uint256 price; address asset; }
    mapping(uint256 => Offer) offers;
    mapping(bytes32 => address) names;

    function bid() external payable {
        require(msg.value > highest);
        leader.transfer(highest);
        leader = payable(msg.sender);
        highest = msg.value;
    }
    function offer(address asset, uint256 price) external { offers[++count] = Offer(msg.sender, price, asset); }
    function reprice(uint256 id, uint256 price) external { require(offers[id].maker == msg.sender); offers[id].price = price; }
    function repriceAny(uint256 id, uint256 price) external { offers[id].price = price; } // want access-control
    function register(bytes32 name) external { require(names[name] == address(0)); names[name] = msg.sender; }
    function release(bytes32 name) external { require(names[name] == msg.sender); delete names[name]; }
    function take(uint256 id) external payable {
        Offer memory taken = offers[id];
        require(msg.value == taken.price);
        delete offers[id];
        IERC20(taken.asset).transferFrom(taken.maker, msg.sender, 1e18);
        payable(taken.maker).transfer(msg.value);
    }
}
