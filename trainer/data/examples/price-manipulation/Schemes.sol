// SPDX-License-Identifier: MIT
pragma solidity ^0.8.10;

// Staking schemes, sales and small lenders that go by a pool's present price.

interface ICoin {
    function balanceOf(address) external view returns (uint256);
    function totalSupply() external view returns (uint256);
    function transfer(address, uint256) external returns (bool);
    function transferFrom(address, address, uint256) external returns (bool);
    function mint(address, uint256) external;
}
interface IExchange {
    function getReserves() external view returns (uint112, uint112, uint32);
    function getAmountsOut(uint256, address[] calldata) external view returns (uint256[] memory);
    function swapExactTokensForTokens(uint256, uint256, address[] calldata, address, uint256) external returns (uint256[] memory);
    function addLiquidity(address, address, uint256, uint256, uint256, uint256, address, uint256) external returns (uint256, uint256, uint256);
    function quote(uint256, uint256, uint256) external pure returns (uint256);
    function slot0() external view returns (uint160, int24, uint16, uint16, uint16, uint8, bool);
    function convertToAssets(uint256) external view returns (uint256);
    function getBalance(address) external view returns (uint256);
    function getSpotPrice(address, address) external view returns (uint256);
    function latestAnswer() external view returns (int256);
}
interface IBooks {
    function addUserAmount(address, uint256) external;
    function createOrder(address, uint256, uint256) external;
}

abstract contract Scheme {
    ICoin usdt; ICoin coin; IExchange router; IExchange pair; address[] route;
    mapping(address => uint256) staked;
    mapping(address => uint256) debt;
    function price() internal view returns (uint256) {
        (uint256 coins, uint256 dollars,) = pair.getReserves();
        return dollars * 1e18 / coins;
    }
}

contract RewardsInSummedLoop is Scheme {
    struct Deposit { uint256 amount; uint256 worth; uint256 since; }
    mapping(address => uint256[]) ids;
    mapping(uint256 => Deposit) deposits;
    uint256 count;
    function deposit(uint256 amount) external { // want price-manipulation
        coin.transferFrom(msg.sender, address(this), amount);
        Deposit storage made = deposits[++count];
        made.amount = amount;
        made.worth = amount * price() / 1e18;
        made.since = block.timestamp;
        ids[msg.sender].push(count);
    }
    function claim() external {
        uint256 due;
        for (uint256 i; i < ids[msg.sender].length; i++) {
            Deposit storage held = deposits[ids[msg.sender][i]];
            due += held.worth * (block.timestamp - held.since) / 365 days;
            held.since = block.timestamp;
        }
        usdt.transfer(msg.sender, due);
    }
}

contract SwapsPartAndCreditsAtSpot is Scheme {
    function invest(uint256 amount) external { // want price-manipulation
        usdt.transferFrom(msg.sender, address(this), amount);
        router.swapExactTokensForTokens(amount / 2, 0, route, address(0xdead), block.timestamp);
        coin.transfer(msg.sender, amount * 1e18 / price());
    }
}

contract MatchesLiquidityWithMint is Scheme {
    function provide(uint256 amount) external { // want price-manipulation
        usdt.transferFrom(msg.sender, address(this), amount);
        uint256 coins = amount * 1e18 / price();
        coin.mint(address(this), coins);
        (,, uint256 liquidity) = router.addLiquidity(address(usdt), address(coin), amount, coins, 0, 0, address(this), block.timestamp);
        staked[msg.sender] += liquidity;
        coin.mint(msg.sender, coins / 10);
    }
}

contract PaysInTwoTokens is Scheme {
    ICoin bonus;
    function claim() external { // want price-manipulation
        uint256 due = staked[msg.sender] * 1e18 / price();
        staked[msg.sender] = 0;
        coin.transfer(msg.sender, due);
        bonus.transfer(msg.sender, due / 10);
    }
}

contract BooksInAnotherContract is Scheme {
    IBooks books;
    function stake(uint256 amount) external { // want price-manipulation
        coin.transferFrom(msg.sender, address(this), amount);
        books.addUserAmount(msg.sender, amount * price() / 1e18);
    }
}

contract TiersByWorth is Scheme {
    function claim() external { // want price-manipulation
        uint256 due = staked[msg.sender] * 1e18 / price();
        uint256 left = coin.balanceOf(address(this));
        if (due > left) due = left;
        staked[msg.sender] = 0;
        coin.transfer(msg.sender, due);
    }
}

contract PriceStoredThenUsed is Scheme {
    uint256 lastPrice;
    function sell(uint256 amount) external { // want price-manipulation
        if (price() > lastPrice) lastPrice = price();
        coin.transferFrom(msg.sender, address(this), amount);
        usdt.transfer(msg.sender, amount * lastPrice / 1e18);
    }
}

contract AveragesSamples is Scheme {
    uint256[] samples;
    function poke() external { samples.push(price()); } // want price-manipulation
    function sell(uint256 amount) external {
        uint256 sum;
        for (uint256 i = samples.length - 3; i < samples.length; i++) sum += samples[i];
        coin.transferFrom(msg.sender, address(this), amount);
        usdt.transfer(msg.sender, amount * sum / 3e18);
    }
}

contract OneBalanceOfPool is Scheme {
    address pool;
    function claim() external { // want price-manipulation
        uint256 due = staked[msg.sender] * coin.balanceOf(pool) / ICoin(pool).totalSupply();
        staked[msg.sender] = 0;
        coin.mint(msg.sender, due);
    }
}

contract RouterDoesTheDivision is Scheme {
    function buy(uint256 amount) external { // want price-manipulation
        usdt.transferFrom(msg.sender, address(this), amount);
        coin.transfer(msg.sender, router.quote(amount, usdt.balanceOf(address(pair)), coin.balanceOf(address(pair))));
    }
}

contract ReservesInAssembly is Scheme {
    function buy() external payable { // want price-manipulation
        address pool = address(pair);
        uint256 coins;
        uint256 ethers;
        assembly {
            let free := mload(0x40)
            mstore(free, shl(224, 0x0902f1ac))
            if iszero(staticcall(gas(), pool, free, 4, free, 64)) { revert(0, 0) }
            coins := mload(free)
            ethers := mload(add(free, 32))
        }
        coin.transfer(msg.sender, msg.value * coins / ethers);
    }
}

contract WeightedPoolSale is Scheme {
    function buy(uint256 amount) external { // want price-manipulation
        usdt.transferFrom(msg.sender, address(this), amount);
        coin.transfer(msg.sender, amount * 1e18 / router.getSpotPrice(address(usdt), address(coin)));
    }
}

contract LendsAgainstVaultShares is Scheme {
    IExchange vault;
    function borrow(uint256 amount) external { // want price-manipulation
        debt[msg.sender] += amount;
        require(debt[msg.sender] <= vault.convertToAssets(staked[msg.sender]) * 8 / 10);
        usdt.transfer(msg.sender, amount);
    }
}

contract HealthFactorLender is Scheme {
    function health(address who) internal view returns (uint256) {
        return debt[who] == 0 ? type(uint256).max : staked[who] * price() / debt[who];
    }
    function withdraw(uint256 amount) external { // want price-manipulation
        staked[msg.sender] -= amount;
        coin.transfer(msg.sender, amount);
        require(health(msg.sender) >= 1.5e18);
    }
}

contract LiquidatesByFlag is Scheme {
    function isSafe(address who) internal view returns (bool) {
        if (debt[who] == 0) return true;
        return staked[who] * price() / 1e18 >= debt[who];
    }
    function borrow(uint256 amount) external { // want price-manipulation
        debt[msg.sender] += amount;
        coin.mint(msg.sender, amount);
        require(isSafe(msg.sender));
    }
}

contract PoolWithLiveBalances is Scheme {
    function swap(ICoin sold, ICoin bought, uint256 amount) external { // want price-manipulation
        uint256 due = amount * bought.balanceOf(address(this)) / sold.balanceOf(address(this));
        sold.transferFrom(msg.sender, address(this), amount);
        bought.transfer(msg.sender, due);
    }
}

contract EtherAgainstOwnStock is Scheme {
    function sell(uint256 amount) external { // want price-manipulation
        uint256 each = address(this).balance * 1e18 / (coin.balanceOf(address(this)) + 1);
        coin.transferFrom(msg.sender, address(this), amount);
        payable(msg.sender).transfer(amount * each / 1e18);
    }
}

contract RewardsSellerInTransfer is Scheme {
    mapping(address => uint256) public balanceOf;
    mapping(address => uint256) power;
    function transfer(address to, uint256 amount) external returns (bool) { // want price-manipulation
        balanceOf[msg.sender] -= amount;
        balanceOf[to] += amount;
        if (to == address(0xdead)) power[msg.sender] += router.getAmountsOut(amount, route)[1];
        return true;
    }
    function claim() external {
        uint256 due = power[msg.sender] / 100;
        power[msg.sender] -= due;
        usdt.transfer(msg.sender, due);
    }
}

contract SpotTimesFeed is Scheme {
    IExchange feed;
    function mint(uint256 amount) external { // want price-manipulation
        coin.transferFrom(msg.sender, address(this), amount);
        uint256 dollars = price() * uint256(feed.latestAnswer()) / 1e8;
        require(dollars > 0);
        usdt.mint(msg.sender, amount * dollars / 1e18);
    }
}

contract CallerBoundsOwnGain is Scheme {
    function buy(uint256 amount, uint256 minOut) external { // want price-manipulation
        uint256 due = amount * 1e18 / price();
        require(due >= minOut);
        usdt.transferFrom(msg.sender, address(this), amount);
        coin.mint(msg.sender, due);
    }
}

contract SaleWithPurchaseLimits is Scheme {
    uint256 least; uint256 most;
    function buy() external payable { // want price-manipulation
        uint256 dollars = msg.value * price() / 1e18;
        require(dollars >= least && dollars <= most);
        staked[msg.sender] += dollars * 50;
    }
    function claim() external {
        uint256 due = staked[msg.sender];
        staked[msg.sender] = 0;
        coin.transfer(msg.sender, due);
    }
}

contract MembersOnly is Scheme {
    mapping(address => address) sponsor;
    function register(address by) external { require(sponsor[by] != address(0)); sponsor[msg.sender] = by; }
    function buy(uint256 amount) external { // want price-manipulation
        require(sponsor[msg.sender] != address(0));
        usdt.transferFrom(msg.sender, address(this), amount);
        coin.transfer(msg.sender, amount * 1e18 / price());
    }
}

contract ProfitSharedByAccumulator is Scheme {
    uint256 perShare; uint256 total;
    function update() public { // want price-manipulation
        perShare += 1000e18 * 1e18 / price() * 1e12 / total;
    }
    function claim() external {
        uint256 due = staked[msg.sender] * perShare / 1e12 - debt[msg.sender];
        debt[msg.sender] += due;
        coin.transfer(msg.sender, due);
    }
}

contract PoolWithItsOwnCurve is Scheme {
    function swap(uint256 amount) external {
        uint256 due = amount * usdt.balanceOf(address(this)) / (coin.balanceOf(address(this)) + amount);
        coin.transferFrom(msg.sender, address(this), amount);
        usdt.transfer(msg.sender, due);
    }
}

contract BooksWhatTheSwapGave is Scheme {
    IBooks books;
    function stake(uint256 amount, uint256 least) external {
        coin.transferFrom(msg.sender, address(this), amount);
        books.addUserAmount(msg.sender, router.swapExactTokensForTokens(amount, least, route, address(this), block.timestamp)[1]);
    }
}
