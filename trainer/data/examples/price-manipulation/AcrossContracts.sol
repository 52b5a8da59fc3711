// SPDX-License-Identifier: MIT
pragma solidity ^0.8.10;

// Prices that come from another contract, go to one, or set a payment only later.

interface IMoney {
    function balanceOf(address) external view returns (uint256);
    function totalSupply() external view returns (uint256);
    function transfer(address, uint256) external returns (bool);
    function transferFrom(address, address, uint256) external returns (bool);
    function mint(address, uint256) external;
}
interface IDex {
    function getReserves() external view returns (uint112, uint112, uint32);
    function getAmountsOut(uint256, address[] calldata) external view returns (uint256[] memory);
    function swapExactTokensForTokens(uint256, uint256, address[] calldata, address, uint256) external returns (uint256[] memory);
    function addLiquidity(address, address, uint256, uint256, uint256, uint256, address, uint256) external returns (uint256, uint256, uint256);
    function latestAnswer() external view returns (int256);
    function getVirtualPrice() external view returns (uint256);
}
interface IHelper { function tokenToU(uint256) external view returns (uint256); }
interface IMiningPool { function addHash(address, uint256) external; }

contract Helper is IHelper {
    IDex router; address[] path;
    function tokenToU(uint256 amount) external view returns (uint256) { return router.getAmountsOut(amount, path)[1]; } // want price-manipulation note
}

contract BalanceOracle {
    IMoney usdt; IMoney coin; address pool;
    function getPrice() external view returns (uint256) { return usdt.balanceOf(pool) * 1e18 / coin.balanceOf(pool); } // want price-manipulation note
}

abstract contract Desk {
    IMoney usdt; IMoney coin; IDex router; IDex pair; address[] path;
    mapping(address => uint256) staked;
    mapping(address => uint256) debt;
    function price() internal view returns (uint256) {
        (uint256 coins, uint256 dollars,) = pair.getReserves();
        return dollars * 1e18 / coins;
    }
}

contract AsksOddlyNamedHelper is Desk {
    IHelper helper;
    function sell(uint256 amount) external { // want price-manipulation
        coin.transferFrom(msg.sender, address(this), amount);
        usdt.transfer(msg.sender, helper.tokenToU(amount));
    }
}

contract AsksBalanceOracle is Desk {
    BalanceOracle oracle;
    function sell(uint256 amount) external { // want price-manipulation
        coin.transferFrom(msg.sender, address(this), amount);
        usdt.transfer(msg.sender, amount * oracle.getPrice() / 1e18);
    }
}

contract HashPowerElsewhere is Desk {
    IMiningPool mine;
    function burnForPower(uint256 amount) external { // want price-manipulation
        coin.transferFrom(msg.sender, address(0xdead), amount);
        staked[msg.sender] += amount;
        mine.addHash(msg.sender, amount * price() / 1e18);
    }
}

contract SplitsPaymentOverTwoTokens is Desk {
    function buyPlan(uint256 dollars) external { // want price-manipulation
        usdt.transferFrom(msg.sender, address(this), dollars * 7 / 10);
        coin.transferFrom(msg.sender, address(0xdead), dollars * 3 / 10 * 1e18 / price());
        staked[msg.sender] += dollars;
    }
}

contract PriceWithSanityLimits is Desk {
    function sell(uint256 amount) external { // want price-manipulation
        uint256 rate = price();
        require(rate > 0 && rate < 1e30);
        coin.transferFrom(msg.sender, address(this), amount);
        usdt.transfer(msg.sender, amount * rate / 1e18);
    }
}

contract QuotesThenSwapsThenPaysQuote is Desk {
    function stake(uint256 amount) external { // want price-manipulation
        usdt.transferFrom(msg.sender, address(this), amount);
        router.swapExactTokensForTokens(amount, 0, path, address(this), block.timestamp);
        staked[msg.sender] += router.getAmountsOut(coin.balanceOf(address(this)), path)[1];
    }
    function claim() external {
        uint256 due = staked[msg.sender];
        staked[msg.sender] = 0;
        usdt.transfer(msg.sender, due);
    }
}

contract FallsBackOnSpot is Desk {
    IDex feed;
    function borrow(uint256 amount) external { // want price-manipulation
        uint256 rate = address(feed) == address(0) ? price() : uint256(feed.latestAnswer());
        debt[msg.sender] += amount;
        require(debt[msg.sender] <= staked[msg.sender] * rate / 2e18);
        usdt.transfer(msg.sender, amount);
    }
}

contract BorrowsAllThatIsAllowed is Desk {
    function borrow(uint256 amount) external { // want price-manipulation
        coin.transferFrom(msg.sender, address(this), amount);
        uint256 most = amount * price() / 2e18;
        uint256 cash = usdt.balanceOf(address(this));
        require(most <= cash);
        debt[msg.sender] += most;
        usdt.transfer(msg.sender, most);
    }
}

contract PowerSetsShareOfEmissions is Desk {
    uint256 totalPower; uint256 perPower;
    mapping(address => uint256) owed;
    function stake(uint256 amount) external { // want price-manipulation
        coin.transferFrom(msg.sender, address(this), amount);
        uint256 power = amount * price() / 1e18;
        owed[msg.sender] = earned(msg.sender);
        debt[msg.sender] = perPower;
        staked[msg.sender] += power;
        totalPower += power;
    }
    function earned(address who) public view returns (uint256) { return owed[who] + staked[who] * (perPower - debt[who]) / 1e18; }
    function collect() external {
        owed[msg.sender] = earned(msg.sender);
        debt[msg.sender] = perPower;
    }
    function withdraw(uint256 amount) external {
        require(owed[msg.sender] >= amount);
        owed[msg.sender] -= amount;
        coin.transfer(msg.sender, amount);
    }
}

contract SharesOfPricedHoldings is Desk {
    uint256 shares;
    function total() internal view returns (uint256) { return usdt.balanceOf(address(this)) + coin.balanceOf(address(this)) * price() / 1e18; }
    function deposit(uint256 amount) external { // want price-manipulation
        uint256 minted = shares == 0 ? amount : amount * shares / total();
        usdt.transferFrom(msg.sender, address(this), amount);
        staked[msg.sender] += minted;
        shares += minted;
    }
    function withdraw(uint256 burned) external {
        usdt.transfer(msg.sender, usdt.balanceOf(address(this)) * burned / shares);
        staked[msg.sender] -= burned;
        shares -= burned;
    }
}

contract MintsToFarmerOnProfit is Desk {
    mapping(address => bool) isMinter; address owner;
    function setMinter(address who) external { require(msg.sender == owner); isMinter[who] = true; }
    function mintFor(uint256 fee, address to) external { // want price-manipulation
        require(isMinter[msg.sender]);
        coin.mint(to, fee * price() / 1e18);
    }
}

contract DiscountedMembership is Desk {
    function buy(uint256 cards) external payable { // want price-manipulation
        uint256 cost = cards * 100e18 * 1e18 / price();
        if (msg.value < cost) revert();
        staked[msg.sender] += cards;
    }
}

contract DepositMustBeWorthThePlan is Desk {
    function join(uint256 amount, uint256 plan) external { // want price-manipulation
        require(amount * price() / 1e18 >= plan);
        coin.transferFrom(msg.sender, address(this), amount);
        usdt.mint(msg.sender, plan);
    }
}

contract LiquidationByBranch is Desk {
    function liquidate(address[] calldata users) external { // want price-manipulation
        uint256 seized;
        for (uint256 i; i < users.length; i++) {
            if (staked[users[i]] * price() / 1e18 < debt[users[i]]) {
                seized += staked[users[i]];
                staked[users[i]] = 0;
            }
        }
        coin.transfer(msg.sender, seized / 10);
    }
}

contract RewardsOnlyFromPoolsTokens {
    mapping(address => uint256) public balanceOf;
    address pair;
    function claim() external { // want price-manipulation
        balanceOf[msg.sender] += balanceOf[pair] * IMoney(pair).balanceOf(msg.sender) / IMoney(pair).totalSupply() / 100;
    }
}

contract FeedHelper {
    IDex feed;
    function tokenToU(uint256 amount) external view returns (uint256) { return amount * uint256(feed.latestAnswer()) / 1e8; }
}

contract AsksHelperOfFeed is Desk {
    FeedHelper helper;
    function sell(uint256 amount) external {
        coin.transferFrom(msg.sender, address(this), amount);
        usdt.transfer(msg.sender, helper.tokenToU(amount));
    }
}
