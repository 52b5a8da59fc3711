// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

interface IERC20 {
    function balanceOf(address who) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

interface IRouter {
    function execute(bytes calldata commands, bytes[] calldata inputs) external payable;
    function swapExactTokensForETH(uint256 amount, uint256 least, address[] calldata path, address to, uint256 deadline) external;
    function swapExactTokensForTokens(uint256 amount, uint256 least, address[] calldata path, address to, uint256 deadline) external;
    function swapExactETHForTokens(uint256 least, address[] calldata path, address to, uint256 deadline) external payable;
}

contract ZapVault {
    IERC20 public immutable asset;
    IRouter public immutable router;
    address public immutable aggregator;
    address[] private exitPath;
    mapping(address => uint256) public credit;
    mapping(address => uint256) public rebate;

    constructor(IERC20 asset_, IRouter router_, address aggregator_, address[] memory path) {
        (asset, router, aggregator, exitPath) = (asset_, router_, aggregator_, path);
    }

    function deposit(uint256 amount) external {
        credit[msg.sender] += amount;
        rebate[msg.sender] += amount / 100;
        asset.transferFrom(msg.sender, address(this), amount);
    }

    function zap(bytes calldata commands, bytes[] calldata inputs) external payable {
        uint256 held = asset.balanceOf(address(this));
        router.execute{value: msg.value}(commands, inputs); // want reentrancy
        credit[msg.sender] += asset.balanceOf(address(this)) - held;
    }

    function zapByQuote(bytes calldata quote) external payable {
        uint256 held = asset.balanceOf(address(this));
        (bool ok, ) = aggregator.call{value: msg.value}(quote); // want reentrancy
        require(ok);
        credit[msg.sender] += asset.balanceOf(address(this)) - held;
    }

    function zapByPath(address[] calldata path) external payable {
        uint256 held = asset.balanceOf(address(this));
        router.swapExactETHForTokens{value: msg.value}(1, path, address(this), block.timestamp); // want reentrancy
        credit[msg.sender] += asset.balanceOf(address(this)) - held;
    }

    function rebateInEther(uint256 least) external {
        router.swapExactTokensForETH(rebate[msg.sender], least, exitPath, msg.sender, block.timestamp); // want reentrancy
        rebate[msg.sender] = 0;
    }

    function rebateInTokens(uint256 least) external {
        router.swapExactTokensForTokens(rebate[msg.sender], least, exitPath, msg.sender, block.timestamp); // want reentrancy note
        rebate[msg.sender] = 0;
    }

    function exitInEther(uint256 least) external {
        uint256 amount = credit[msg.sender];
        credit[msg.sender] = 0;
        router.swapExactTokensForETH(amount, least, exitPath, msg.sender, block.timestamp);
    }
}

// It holds nothing between calls, so a nested payment is the caller's own.
contract PassThroughZap {
    IRouter public immutable router;

    constructor(IRouter router_) {
        router = router_;
    }

    function swap(IERC20 bought, uint256 least, bytes calldata commands, bytes[] calldata inputs) external payable {
        uint256 held = bought.balanceOf(address(this));
        router.execute{value: msg.value}(commands, inputs);
        uint256 gained = bought.balanceOf(address(this)) - held;
        require(gained >= least);
        bought.transfer(msg.sender, gained);
    }

    function swapTo(address target, bytes calldata data, IERC20 bought, address to, uint256 least) external payable {
        uint256 held = bought.balanceOf(to);
        (bool ok, ) = target.call{value: msg.value}(data);
        require(ok && bought.balanceOf(to) - held >= least);
    }
}
