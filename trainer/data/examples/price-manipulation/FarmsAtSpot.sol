// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

import "./Markets.sol";

interface IRewardBook {
    function addPower(address account, uint256 power) external;
}

contract OrderFarm is Managed {
    struct Order { address owner; uint256 worth; uint256 daily; uint256 claimedAt; }

    IToken token; IToken dollar; IPair pair; IRouter router; IRewardBook book;
    address pool;
    address[] path;
    Order[] orders;
    mapping(address => Order[]) ordersOf;
    mapping(address => uint256) owed;

    function spot() internal view returns (uint256) { return dollar.balanceOf(pool) * 1e18 / token.balanceOf(pool); }

    function open(uint256 amount) external { // want price-manipulation
        token.transferFrom(msg.sender, address(this), amount);
        uint256 worth = amount * spot() / 1e18;
        orders.push(Order(msg.sender, worth, worth / 100, block.timestamp));
    }

    function openOwn(uint256 amount) external { // want price-manipulation
        token.transferFrom(msg.sender, address(this), amount);
        Order memory order;
        order.worth = amount * spot() / 1e18;
        order.claimedAt = block.timestamp;
        ordersOf[msg.sender].push(order);
    }

    function collect(uint256 id) external {
        Order storage order = orders[id];
        owed[order.owner] += order.daily * (block.timestamp - order.claimedAt) / 1 days;
        order.claimedAt = block.timestamp;
    }

    function close(uint256 index) external {
        Order memory order = ordersOf[msg.sender][index];
        delete ordersOf[msg.sender][index];
        owed[msg.sender] += order.worth;
    }

    function withdraw() external {
        uint256 due = owed[msg.sender];
        owed[msg.sender] = 0;
        dollar.transfer(msg.sender, due);
    }

    function withdrawInTokens() external { // want price-manipulation
        uint256 due = owed[msg.sender] * 1e18 / spot();
        owed[msg.sender] = 0;
        uint256 stock = token.balanceOf(address(this));
        if (due > stock) due = stock;
        token.transfer(msg.sender, due);
    }

    function withdrawAsAccount() external { // want price-manipulation
        require(msg.sender == tx.origin);
        uint256 due = router.getAmountsOut(owed[msg.sender], path)[1];
        owed[msg.sender] = 0;
        token.transfer(msg.sender, due * 9 / 10);
        token.transfer(manager, due / 10);
    }

    function pledge(uint256 amount) external { // want price-manipulation
        token.transferFrom(msg.sender, address(0xdead), amount);
        book.addPower(msg.sender, amount * spot() / 1e18);
    }

    function pledgeLiquidity(uint256 amount) external { // want price-manipulation
        pair.transferFrom(msg.sender, address(this), amount);
        (, uint256 dollars,) = pair.getReserves();
        owed[msg.sender] += 2 * dollars * amount / pair.totalSupply();
    }

    function subscribe() external { // want price-manipulation
        token.transferFrom(msg.sender, address(this), 100e36 / spot());
        owed[msg.sender] += 100e18;
    }
}

contract CachedPriceShop {
    IPair pair; IToken token; IToken dollar;
    uint256 price;

    function refresh() public { // want price-manipulation
        (uint256 tokens, uint256 dollars,) = pair.getReserves();
        price = dollars * 1e18 / tokens;
    }

    function buy(uint256 dollars) external {
        dollar.transferFrom(msg.sender, address(this), dollars);
        token.transfer(msg.sender, dollars * 1e18 / price);
    }
}

// The quote sizes the liquidity that is added, and also a reward that no trade stands behind.
contract MatchedFarm {
    IPair pair; IRouter router; IToken token; IToken dollar;
    mapping(address => uint256) liquidity;

    function join(uint256 dollars) external { // want price-manipulation
        dollar.transferFrom(msg.sender, address(this), dollars);
        (uint256 reserve0, uint256 reserve1,) = pair.getReserves();
        uint256 tokens = dollars * reserve0 / reserve1;
        token.mint(address(this), tokens);
        (,, uint256 added) = router.addLiquidity(address(token), address(dollar), tokens, dollars, 0, 0, address(this), block.timestamp);
        liquidity[msg.sender] += added;
        token.mint(msg.sender, tokens / 10);
    }
}

interface ISpotSource {
    function usdtToToken(uint256 dollars) external view returns (uint256);
}

contract SpotSource is ISpotSource {
    IPair pair;

    function usdtToToken(uint256 dollars) external view returns (uint256) {
        (uint256 reserve0, uint256 reserve1,) = pair.getReserves(); // want price-manipulation note
        return dollars * reserve0 / reserve1;
    }
}

contract Payroll {
    ISpotSource source; IToken token;
    mapping(address => uint256) wages;

    function draw() external { // want price-manipulation
        uint256 due = source.usdtToToken(wages[msg.sender]);
        wages[msg.sender] = 0;
        token.transfer(msg.sender, due);
    }
}

// Its callers are the protocol's token and vaults, which call whenever a user trades or withdraws.
contract RewardMinter is Managed {
    IPair pair; IRouter router; IToken reward;
    address token;
    address[] path;
    mapping(address => bool) vaults;
    mapping(address => uint256) power;

    function listVault(address vault) external onlyManager { vaults[vault] = true; }

    function worth(uint256 liquidity) internal view returns (uint256) {
        (, uint256 dollars,) = pair.getReserves();
        return 2 * dollars * liquidity / pair.totalSupply();
    }

    function mintForFee(address user, uint256 liquidity) external { // want price-manipulation
        require(vaults[msg.sender]);
        reward.mint(user, worth(liquidity));
    }

    function payForFee(address user, uint256 fee) external { // want price-manipulation
        require(vaults[msg.sender]);
        reward.transfer(user, router.getAmountsOut(fee, path)[1]);
    }

    function onBurn(address user, uint256 amount) external { // want price-manipulation
        require(msg.sender == token);
        power[user] += router.getAmountsOut(amount, path)[1];
    }

    function onPurchase(address user, uint256 liquidity) external { // want price-manipulation
        require(msg.sender == token);
        reward.transfer(user, worth(liquidity) / 10);
    }

    function award(address user, uint256 liquidity) external onlyKeeper { // want price-manipulation note
        reward.mint(user, worth(liquidity));
    }

    function claim() external {
        reward.mint(msg.sender, power[msg.sender]);
        power[msg.sender] = 0;
    }
}
