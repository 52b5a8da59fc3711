pragma solidity ^0.8.20;

interface IToken {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
    function approve(address spender, uint256 amount) external returns (bool);
    function mint(address to, uint256 amount) external;
}
interface IPool { function swap(address to, int256 amount, bytes calldata data) external; }
interface ILender { function flashLoan(address to, uint256 amount, bytes calldata data) external; }
interface IMarket { function borrowFor(address account, uint256 amount) external; }

abstract contract Strategy {
    address owner = msg.sender;
    IToken token;
    IPool pool;
    ILender lender;
    IMarket market;
    mapping(address => uint256) shares;
    function deposit(uint256 amount) external { token.transferFrom(msg.sender, address(this), amount); shares[msg.sender] += amount; }
}

contract OpenCallbacks is Strategy {
    function uniswapV3SwapCallback(int256 owed, int256, bytes calldata) external { token.transfer(msg.sender, uint256(owed)); } // want access-control
    function pancakeCall(address sender, uint256 amount, uint256, bytes calldata) external { // want access-control
        require(sender == address(this));
        token.transfer(msg.sender, amount * 1003 / 1000);
    }
    function executeOperation(address asset, uint256 amount, uint256 fee, address, bytes calldata data) external { // want access-control
        market.borrowFor(abi.decode(data, (address)), amount);
        IToken(asset).approve(address(lender), amount + fee);
    }
    function lzReceive(uint16, bytes calldata, uint64, bytes calldata payload) external { // want access-control
        (address to, uint256 amount) = abi.decode(payload, (address, uint256));
        token.mint(to, amount);
    }
    function receiveApproval(address from, uint256 amount, address, bytes calldata) external { // want access-control
        token.transferFrom(from, address(this), amount);
        shares[from] += amount;
    }
    function onTokenTransfer(address from, uint256 amount, bytes calldata) external { shares[from] += amount; } // want access-control
}

contract AnyInitiator is Strategy {
    function onFlashLoan(address, address, uint256 amount, uint256 fee, bytes calldata data) external { // want access-control
        require(msg.sender == address(lender));
        market.borrowFor(abi.decode(data, (address)), amount + fee);
    }
    function receiveFlashLoan(address[] calldata, uint256[] calldata amounts, uint256[] calldata, bytes calldata data) external { // want access-control
        require(msg.sender == address(lender));
        market.borrowFor(abi.decode(data, (address)), amounts[0]);
        token.transfer(msg.sender, amounts[0]);
    }
}

contract CheckedCallbacks is Strategy {
    bool borrowing;
    function borrow(uint256 amount) external {
        require(msg.sender == owner);
        borrowing = true;
        lender.flashLoan(address(this), amount, "");
        borrowing = false;
    }
    function uniswapV3SwapCallback(int256 owed, int256, bytes calldata) external {
        require(msg.sender == address(pool));
        token.transfer(msg.sender, uint256(owed));
    }
    function onFlashLoan(address initiator, address, uint256 amount, uint256 fee, bytes calldata data) external {
        require(msg.sender == address(lender) && initiator == address(this));
        market.borrowFor(abi.decode(data, (address)), amount + fee);
    }
    function receiveFlashLoan(address[] calldata, uint256[] calldata amounts, uint256[] calldata, bytes calldata) external {
        require(msg.sender == address(lender) && borrowing);
        token.transfer(msg.sender, amounts[0]);
    }
    function onTokenTransfer(address from, uint256 amount, bytes calldata) external {
        require(msg.sender == address(token));
        shares[from] += amount;
    }
    function onERC721Received(address, address, uint256, bytes calldata) external returns (bytes4) { return msg.sig; }
}

contract EmptyRouter {
    function swap(IPool pool, IToken token, uint256 amount) external {
        token.transferFrom(msg.sender, address(this), amount);
        pool.swap(msg.sender, int256(amount), abi.encode(token));
    }
    function uniswapV3SwapCallback(int256 owed, int256, bytes calldata data) external { // want access-control note
        abi.decode(data, (IToken)).transfer(msg.sender, uint256(owed));
    }
}

interface IFactory { function getPair(address a, address b) external view returns (address); }

abstract contract Bot {
    address owner = msg.sender;
    IFactory factory;
    ILender lender;
    IToken base;
    function collect(IToken token, uint256 amount) external { require(msg.sender == owner); token.transfer(owner, amount); }
}

contract OpenBot is Bot {
    function algebraSwapCallback(int256 owed, int256, bytes calldata data) external { // want access-control
        abi.decode(data, (IToken)).transfer(msg.sender, uint256(owed));
    }
    function pancakeV3SwapCallback(int256 owed, int256, bytes calldata) external { base.transfer(msg.sender, uint256(owed)); } // want access-control
    function DPPFlashLoanCall(address, uint256 amount, uint256, bytes calldata data) external { // want access-control
        abi.decode(data, (IToken)).transfer(msg.sender, amount);
    }
    function onFlashLoan(address, IToken token, uint256 amount, uint256 fee, bytes calldata) external { // want access-control
        token.approve(msg.sender, amount + fee);
    }
    function uniswapV2Call(address, uint256 amount, uint256, bytes calldata) external { // want access-control
        require(msg.sender == factory.getPair(address(base), owner));
        base.transfer(msg.sender, amount * 1000 / 997 + 1);
    }
    function executeOperation(IToken asset, uint256 amount, uint256 fee, address, bytes calldata) external { // want access-control
        require(msg.sender == address(lender));
        asset.approve(address(lender), amount + fee);
    }
}

contract OpenHooks is Strategy {
    mapping(uint256 => address) depositors;
    mapping(address => mapping(uint256 => address)) held;
    uint256 price;

    function tokenFallback(address from, uint256 amount, bytes calldata) external { // want access-control
        shares[from] += amount;
        token.transfer(from, amount / 100);
    }
    function onERC721Received(address, address from, uint256 id, bytes calldata) external { depositors[id] = from; } // want access-control
    function onERC1155Received(address, address from, uint256 id, uint256, bytes calldata) external { held[msg.sender][id] = from; }
    function rawFulfillRandomness(bytes32, uint256 word) external { price = word % 100; } // want access-control
    function sgReceive(uint16, bytes calldata, uint256, address asset, uint256 amount, bytes calldata data) external { // want access-control
        IToken(asset).transfer(abi.decode(data, (address)), amount);
    }
}
