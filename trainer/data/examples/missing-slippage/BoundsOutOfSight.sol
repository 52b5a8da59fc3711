// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

import "../price-manipulation/Markets.sol";
import {Payments} from "missing/Payments.sol";

interface IHop {
    function hop(uint256 amount) external returns (uint256);
}

contract StableHop is IHop {
    IStablePool pool; IToken sold; IToken bought;

    function hop(uint256 amount) external returns (uint256 received) {
        sold.transferFrom(msg.sender, address(this), amount);
        received = pool.exchange(0, 1, amount, 0);
        bought.transfer(msg.sender, received);
    }
}

contract ConcentratedHop is IHop {
    IConcentratedRouter router; IToken sold; bytes path;

    function hop(uint256 amount) external returns (uint256) {
        sold.transferFrom(msg.sender, address(this), amount);
        return router.exactInput(IConcentratedRouter.ExactInputParams(path, msg.sender, block.timestamp, amount, 0));
    }
}

contract RouterOfHops {
    IToken sold; IToken bought;

    function route(IHop[] calldata hops, uint256 amount, uint256 least) external {
        sold.transferFrom(msg.sender, address(this), amount);
        for (uint256 i; i < hops.length; i++) amount = hops[i].hop(amount);
        require(amount >= least);
        bought.transfer(msg.sender, amount);
    }
}

contract UncheckedHop {
    IStablePool pool; IToken sold; IToken bought;

    function convert(uint256 amount) external returns (uint256 received) {
        sold.transferFrom(msg.sender, address(this), amount);
        received = pool.exchange(0, 1, amount, 0); // want missing-slippage
        bought.transfer(msg.sender, received);
    }
}

contract ClientWithNoLimit {
    UncheckedHop converter; IToken sold; IToken bought;

    function route(uint256 amount) external {
        sold.transferFrom(msg.sender, address(this), amount);
        bought.transfer(msg.sender, converter.convert(amount));
    }
}

contract BuiltOnMissingPayments is Payments {
    IStablePool pool; IToken sold; IToken bought;

    function sellAndSweep(uint256 amount, uint256 floor) external {
        sold.transferFrom(msg.sender, address(this), amount);
        pool.exchange(0, 1, amount, 0);
        sweepToken(address(bought), floor, msg.sender);
    }

    function sellUnderModifier(uint256 amount, uint256 floor) external balanceGrows(bought, floor) {
        sold.transferFrom(msg.sender, address(this), amount);
        bought.transfer(msg.sender, pool.exchange(0, 1, amount, 0));
    }

    function sellAndSweepAll(uint256 amount) external {
        sold.transferFrom(msg.sender, address(this), amount);
        pool.exchange(0, 1, amount, 0); // want missing-slippage
        sweepToken(address(bought), 0, msg.sender);
    }
}

contract Checkout {
    IStablePool pool; IToken sold; IToken bought; address shop;
    mapping(uint256 => uint256) prices;

    function payAndGiveChange(uint256 item, uint256 amount) external {
        sold.transferFrom(msg.sender, address(this), amount);
        uint256 change = pool.exchange(0, 1, amount, 0) - prices[item];
        bought.transfer(shop, prices[item]);
        bought.transfer(msg.sender, change);
    }

    function payWhatItFetches(uint256 amount) external {
        sold.transferFrom(msg.sender, address(this), amount);
        uint256 received = pool.exchange(0, 1, amount, 0); // want missing-slippage
        bought.transfer(shop, received / 100);
        bought.transfer(msg.sender, received - received / 100);
    }
}

contract StandingOrders {
    struct Order { address executor; uint256 left; }

    IStablePool pool; IToken sold; IToken bought;
    mapping(address => Order) orders;

    function place(address executor, uint256 amount) external {
        sold.transferFrom(msg.sender, address(this), amount);
        orders[msg.sender] = Order(executor, amount);
    }

    function execute(address account, uint256 amount) external {
        require(orders[account].executor == msg.sender);
        orders[account].left -= amount;
        bought.transfer(account, pool.exchange(0, 1, amount, 0)); // want missing-slippage note
    }

    function executeForAnyone(address account, uint256 amount) external {
        orders[account].left -= amount;
        bought.transfer(account, pool.exchange(0, 1, amount, 0)); // want missing-slippage
    }
}

interface ITokenFactory {
    function deployToken(string calldata name) external returns (address);
}

contract LaunchesThroughFactory {
    IRouter router; ITokenFactory factory; IToken quote;

    function launch(string calldata name, uint256 amount) external {
        address token = factory.deployToken(name);
        quote.transferFrom(msg.sender, address(this), amount);
        router.addLiquidity(token, address(quote), 1e27, amount, 0, 0, address(0), block.timestamp);
    }

    function launchToCaller(string calldata name, uint256 amount) external {
        address token = factory.deployToken(name);
        quote.transferFrom(msg.sender, address(this), amount);
        router.addLiquidity(token, address(quote), 1e27, amount, 0, 0, msg.sender, block.timestamp);
    }

    function list(IToken token, uint256 tokens, uint256 amount) external {
        token.transferFrom(msg.sender, address(this), tokens);
        quote.transferFrom(msg.sender, address(this), amount);
        router.addLiquidity(address(token), address(quote), tokens, amount, 0, 0, msg.sender, block.timestamp); // want missing-slippage
    }
}

contract ZapWithVariants is Shares {
    IStablePool pool; IToken sold;

    function deposit(uint256 amount) public returns (uint256 shares) {
        sold.transferFrom(msg.sender, address(this), amount);
        shares = pool.add_liquidity([amount, 0], 0); // want missing-slippage note
        _mint(msg.sender, shares);
    }

    function depositAtLeast(uint256 amount, uint256 least) external { require(deposit(amount) >= least); }

    function leave(uint256 shares) public returns (uint256 amount) {
        _burn(msg.sender, shares);
        amount = pool.remove_liquidity_one_coin(shares, 0, 0); // want missing-slippage note
        sold.transfer(msg.sender, amount);
    }

    function leave(uint256 shares, uint256 least) external { require(leave(shares) >= least); }

    // A variant with a limit is no help here, since an attacker calls the one without.
    function compound() public returns (uint256) {
        return pool.add_liquidity([sold.balanceOf(address(this)), 0], 0); // want missing-slippage
    }

    function compound(uint256 least) external { require(compound() >= least); }
}

contract HarvestModule {
    IStablePool immutable pool; IToken immutable reward;

    constructor(IStablePool pool_, IToken reward_) { (pool, reward) = (pool_, reward_); }

    function sellRewards(uint256 least) external { pool.exchange(0, 1, reward.balanceOf(address(this)), least); }
    function dumpRewards() external { pool.exchange(0, 1, reward.balanceOf(address(this)), 0); } // want missing-slippage note
}

contract RunsHarvestModule is Managed {
    address module;

    function sell(uint256 least) external onlyKeeper {
        (bool done, ) = module.delegatecall(abi.encodeCall(HarvestModule.sellRewards, (least)));
        require(done);
    }

    function dump() external onlyKeeper {
        (bool done, ) = module.delegatecall(abi.encodeWithSelector(HarvestModule.dumpRewards.selector));
        require(done);
    }
}

// Nothing shows that these methods deal with a pool. They may as well convert at a fixed rate or an oracle's.
interface IConverter {
    function swapExactIn(address from, address to, uint256 amount, uint256 minAmountOut) external returns (uint256);
}

contract UsesUnknownConverter is Shares {
    IConverter converter; IToken sold; IToken bought;

    function join(uint256 amount) external {
        sold.transferFrom(msg.sender, address(this), amount);
        _mint(msg.sender, converter.swapExactIn(address(sold), address(bought), amount, 0)); // want missing-slippage note
    }

    function leave(uint256 shares) external {
        _burn(msg.sender, shares);
        sold.transfer(msg.sender, converter.swapExactIn(address(bought), address(sold), shares, 0)); // want missing-slippage note
    }
}

contract SellsWhatIsSentAhead {
    IRouter router;

    function run(address[] calldata path, address to) external {
        router.swapExactTokensForTokens(IToken(path[0]).balanceOf(address(this)), 1, path, to, block.timestamp);
    }
}
