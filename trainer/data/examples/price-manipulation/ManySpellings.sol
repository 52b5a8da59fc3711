// SPDX-License-Identifier: MIT
pragma solidity ^0.8.10;

// The same few flaws, with the pool asked and the result used in many ways.

interface IBEP20 {
    function balanceOf(address) external view returns (uint256);
    function totalSupply() external view returns (uint256);
    function transfer(address, uint256) external returns (bool);
    function transferFrom(address, address, uint256) external returns (bool);
    function mint(address, uint256) external;
    function burnFrom(address, uint256) external;
}
interface IVenue {
    function getReserves() external view returns (uint112, uint112, uint32);
    function getPair(address, address) external view returns (address);
    function getAmountsOut(uint256, address[] calldata) external view returns (uint256[] memory);
    function getAmountsIn(uint256, address[] calldata) external view returns (uint256[] memory);
    function globalState() external view returns (uint160, int24, uint16);
    function balances(uint256) external view returns (uint256);
    function calc_withdraw_one_coin(uint256, int128) external view returns (uint256);
    function getPoolTokens(bytes32) external view returns (address[] memory, uint256[] memory, uint256);
    function getPricePerFullShare() external view returns (uint256);
    function reserve0() external view returns (uint256);
    function reserve1() external view returns (uint256);
}
interface IProject {
    function getTokenPrice() external view returns (uint256);
    function uniswapV2Pair() external view returns (address);
}

contract Base {
    IBEP20 usdt; IBEP20 coin; IVenue venue; address[] route;
    mapping(address => uint256) staked;
    mapping(address => uint256) debt;
}

contract PoolKeptAsPlainAddress is Base {
    address public market;
    function exchange(uint256 amount) external { // want price-manipulation
        usdt.transferFrom(msg.sender, address(this), amount);
        coin.transfer(msg.sender, amount * coin.balanceOf(market) / usdt.balanceOf(market));
    }
}

contract PoolAskedOfToken is Base {
    function redeem(uint256 amount) external { // want price-manipulation
        address where = IProject(address(coin)).uniswapV2Pair();
        coin.burnFrom(msg.sender, amount);
        usdt.transfer(msg.sender, amount * usdt.balanceOf(where) / coin.balanceOf(where));
    }
}

contract ReservesByStaticCall is Base {
    function buy() external payable { // want price-manipulation
        (, bytes memory data) = address(venue).staticcall(abi.encodeWithSignature("getReserves()"));
        (uint256 a, uint256 b) = abi.decode(data, (uint256, uint256));
        coin.transfer(msg.sender, msg.value * a / b);
    }
}

contract ReservesBySelector is Base {
    function buy() external payable { // want price-manipulation
        (, bytes memory data) = address(venue).staticcall(abi.encodeWithSelector(0x0902f1ac));
        (uint256 a, uint256 b) = abi.decode(data, (uint256, uint256));
        coin.transfer(msg.sender, msg.value * a / b);
    }
}

contract QuoteInTry is Base {
    function worth(uint256 amount) internal view returns (uint256) {
        try venue.getAmountsOut(amount, route) returns (uint256[] memory out) { return out[out.length - 1]; } catch { return 0; }
    }
    function claim() external { // want price-manipulation
        uint256 due = staked[msg.sender];
        staked[msg.sender] = 0;
        coin.transfer(msg.sender, worth(due));
    }
}

contract OrdersInArray is Base {
    struct Order { uint256 power; uint256 since; }
    mapping(address => Order[]) orders;
    function pledge(uint256 amount) external { // want price-manipulation
        coin.transferFrom(msg.sender, address(0xdead), amount);
        orders[msg.sender].push(Order(venue.getAmountsOut(amount, route)[1] * 3, block.timestamp));
    }
    function harvest(uint256 i) external {
        Order storage order = orders[msg.sender][i];
        uint256 due = order.power * (block.timestamp - order.since) / 100 days;
        order.since = block.timestamp;
        usdt.transfer(msg.sender, due);
    }
}

contract AnyoneRefreshes is Base {
    uint256 public rate;
    function refresh() public { // want price-manipulation
        (uint256 a, uint256 b,) = venue.getReserves();
        rate = a * 1e18 / b;
    }
    function borrow(uint256 amount) external {
        debt[msg.sender] += amount;
        require(debt[msg.sender] <= staked[msg.sender] * rate / 2e18);
        usdt.transfer(msg.sender, amount);
    }
}

contract AlgebraSale is Base {
    function buy() external payable { // want price-manipulation
        (uint160 root,,) = venue.globalState();
        coin.mint(msg.sender, msg.value * (uint256(root) * root >> 96) >> 96);
    }
}

contract CurveBalancesLender is Base {
    function borrow(uint256 amount) external { // want price-manipulation
        uint256 each = (venue.balances(0) + venue.balances(1) * 2000) * 1e18 / coin.totalSupply();
        debt[msg.sender] += amount;
        if (debt[msg.sender] * 1e18 > staked[msg.sender] * each) revert();
        usdt.transfer(msg.sender, amount);
    }
}

contract BalancerLiquidator is Base {
    bytes32 id;
    function liquidate(address who) external { // want price-manipulation
        (, uint256[] memory held,) = venue.getPoolTokens(id);
        require(staked[who] * held[0] / held[1] < debt[who]);
        usdt.transferFrom(msg.sender, address(this), debt[who]);
        coin.transfer(msg.sender, staked[who]);
        staked[who] = 0;
        debt[who] = 0;
    }
}

contract ShareCollateral is Base {
    function borrow(uint256 amount) external { // want price-manipulation
        debt[msg.sender] += amount;
        require(debt[msg.sender] <= staked[msg.sender] * venue.getPricePerFullShare() / 2e18);
        usdt.transfer(msg.sender, amount);
    }
}

contract ReservesOneByOne is Base {
    function sell(uint256 amount) external { // want price-manipulation
        coin.transferFrom(msg.sender, address(this), amount);
        payable(msg.sender).transfer(amount * venue.reserve0() / venue.reserve1());
    }
}

contract ReferralAtSpot is Base {
    mapping(address => address) inviter;
    function join(uint256 amount, address by) external { // want price-manipulation
        inviter[msg.sender] = by;
        usdt.transferFrom(msg.sender, address(this), amount);
        uint256 bonus = venue.getAmountsOut(amount / 10, route)[1];
        address up = inviter[msg.sender];
        for (uint256 i; i < 5 && up != address(0); i++) {
            (bool ok,) = address(coin).call(abi.encodeWithSelector(0xa9059cbb, up, bonus));
            require(ok);
            up = inviter[up];
        }
    }
}

contract TicketsChargedAtSpot is Base {
    uint256 next;
    mapping(uint256 => address) holder;
    function buyNode() external { // want price-manipulation
        coin.burnFrom(msg.sender, venue.getAmountsIn(500e18, route)[0]);
        holder[next++] = msg.sender;
    }
}

contract EtherChargedAtSpot is Base {
    function buy(uint256 amount) external payable { // want price-manipulation
        (uint256 a, uint256 b,) = venue.getReserves();
        require(msg.value >= amount * a / b);
        coin.transfer(msg.sender, amount);
    }
}

contract PaidFromTreasury is Base {
    address treasury;
    function sell(uint256 amount) external { // want price-manipulation
        require(msg.sender == tx.origin);
        coin.transferFrom(msg.sender, treasury, amount);
        usdt.transferFrom(treasury, msg.sender, venue.getAmountsOut(1e18, route)[1] * amount / 1e18);
    }
}

contract OwnStockAsPrice is Base {
    function swap(uint256 amount) external { // want price-manipulation
        uint256 rate = usdt.balanceOf(address(this)) * 1e18 / coin.balanceOf(address(this));
        coin.transferFrom(msg.sender, address(this), amount);
        usdt.transfer(msg.sender, amount * rate / 1e18);
    }
}

contract FarmWeighsLiquidity is Base {
    IBEP20 receipt;
    uint256 perShare;
    function stake(uint256 amount) external { // want price-manipulation
        receipt.transferFrom(msg.sender, address(this), amount);
        staked[msg.sender] += 2 * amount * usdt.balanceOf(address(receipt)) / receipt.totalSupply();
    }
    function claim() external {
        uint256 due = staked[msg.sender] * perShare - debt[msg.sender];
        debt[msg.sender] += due;
        coin.mint(msg.sender, due);
    }
}

contract TokenMintsOnReceive is Base {
    address ammAddress;
    mapping(address => uint256) public balanceOf;
    uint256 public totalSupply;
    receive() external payable { // want price-manipulation
        uint256 minted = msg.value * balanceOf[ammAddress] / usdt.balanceOf(ammAddress);
        balanceOf[msg.sender] += minted;
        totalSupply += minted;
    }
}

contract EtherPoolSale is Base {
    address exchange;
    function buy() external payable { // want price-manipulation
        coin.transfer(msg.sender, msg.value * coin.balanceOf(exchange) / exchange.balance);
    }
}

contract CompensatesLoss is Base {
    function compensate() external { // want price-manipulation
        uint256 worth = venue.getAmountsOut(coin.balanceOf(msg.sender), route)[1];
        if (worth < staked[msg.sender]) {
            uint256 loss = staked[msg.sender] - worth;
            staked[msg.sender] = 0;
            usdt.transfer(msg.sender, loss);
        }
    }
}

contract RewardByPoolDepth is Base {
    address lpAddress;
    function claim() external { // want price-manipulation
        require(block.timestamp > debt[msg.sender] + 1 days);
        debt[msg.sender] = block.timestamp;
        coin.mint(msg.sender, coin.balanceOf(lpAddress) * IBEP20(lpAddress).balanceOf(msg.sender) / IBEP20(lpAddress).totalSupply() / 100);
    }
}

contract VestsAtSpot is Base {
    struct Bond { uint256 payout; uint256 ends; }
    mapping(address => Bond) bonds;
    function bond(uint256 amount, address to) external { // want price-manipulation
        usdt.transferFrom(msg.sender, address(this), amount);
        (uint256 a, uint256 b,) = venue.getReserves();
        Bond memory made;
        made.payout = bonds[to].payout + amount * a / b;
        made.ends = block.timestamp + 5 days;
        bonds[to] = made;
    }
    function redeem() external {
        Bond memory held = bonds[msg.sender];
        require(block.timestamp > held.ends);
        delete bonds[msg.sender];
        coin.transfer(msg.sender, held.payout);
    }
}

contract ShareOfVaultIsPaidInKind is Base {
    function withdraw(uint256 amount) external {
        staked[msg.sender] -= amount;
        usdt.transfer(msg.sender, amount * venue.getPricePerFullShare() / 1e18);
    }
}

contract SaleAtSetRate is Base {
    uint256 rate = 50;
    function buy() external payable {
        require(coin.balanceOf(address(this)) >= msg.value * rate);
        coin.transfer(msg.sender, msg.value * rate);
    }
}
